//! One box on the canvas, with its pins.

use egui::{Color32, Pos2, Rect, Vec2, vec2};
use tiller_graph::canvas::{INPUT_ROW_HEIGHT, OPERATOR_HEIGHT, OPERATOR_WIDTH};
use tiller_graph::{Child, ChildId, Signature, SlotId, Symbol, Type};

use crate::editor::has_value;
use crate::theme;

pub const TERMINAL_SIZE: Vec2 = vec2(104.0, OPERATOR_HEIGHT - 8.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Operator,
    /// A graph that can be entered.
    Composition,
    /// An operator that this editor lacks.
    Placeholder,
    /// One of the graph's own inputs or outputs.
    Terminal,
}

pub struct Node {
    pub id: ChildId,
    pub kind: Kind,
    pub label: String,
    /// What operator it is, if it has a name of its own, and its first input.
    pub caption: String,
    pub rect: Rect,
    pub inputs: Vec<Pin>,
    pub outputs: Vec<Pin>,
    pub selected: bool,
}

pub struct Pin {
    pub slot: SlotId,
    pub name: String,
    pub ty: Type,
    pub multi: bool,
    pub wires: usize,
    /// From the node's corner.
    pub offset: Vec2,
}

impl Node {
    pub fn color(&self) -> Color32 {
        self.outputs
            .first()
            .or(self.inputs.first())
            .map_or(theme::FAINT, |pin| theme::type_color(pin.ty))
    }

    pub fn of(
        child: &Child,
        graph: &Symbol,
        signature: Option<&Signature>,
        kind: Kind,
        label: &str,
    ) -> Self {
        let rect = Rect::from_min_size(
            child.position.to_array().into(),
            graph.size_of(child.id).to_array().into(),
        );
        let declared = signature.map_or(&[][..], |signature| &signature.inputs);
        let rank = |slot| declared.iter().position(|input| input.id == slot);

        let mut shown: Vec<_> = graph
            .wired_inputs(child.id)
            .map(|(slot, sources)| (rank(slot), slot, sources.len()))
            .collect();
        shown.sort_by_key(|&(rank, ..)| rank.unwrap_or(usize::MAX));
        if shown.is_empty() {
            // Only what cannot be typed into the inspector is worth an empty pin.
            let first = declared.iter().position(|input| {
                input.ty != Type::Unknown && (input.multi || !has_value(input.ty))
            });
            shown.extend(first.map(|rank| (Some(rank), declared[rank].id, 0)));
        }
        let inputs = shown.into_iter().enumerate().map(|(row, (rank, slot, wires))| {
            let offset = vec2(
                0.0,
                OPERATOR_HEIGHT / 2.0
                    + INPUT_ROW_HEIGHT * row as f32
                    + if row > 0 { 5.0 } else { 0.0 },
            );
            match rank.map(|rank| &declared[rank]) {
                Some(input) => Pin {
                    slot,
                    name: input.name.clone(),
                    ty: input.ty,
                    multi: input.multi,
                    wires,
                    offset,
                },
                None => Pin { wires, ..Pin::unknown(slot, offset) },
            }
        });

        let outputs = signature.map_or(&[][..], |signature| &signature.outputs);
        let gaps = outputs.len().saturating_sub(1) as f32;
        // The first stays level with the first input for as long as the rest have room below it.
        let bottom = rect.height() - 4.0;
        let top = (bottom - gaps * 6.5).clamp(4.0, OPERATOR_HEIGHT / 2.0);
        let step = ((bottom - top) / gaps.max(1.0)).min(10.0);
        let outputs = outputs.iter().enumerate().map(|(row, output)| Pin {
            name: output.name.clone(),
            ty: output.ty,
            ..Pin::unknown(output.id, vec2(OPERATOR_WIDTH, top + step * row as f32))
        });
        let inputs: Vec<_> = inputs.collect();
        let operator = signature
            .map(|signature| signature.name.as_str())
            .filter(|name| *name != label && !name.is_empty());
        let caption = operator
            .into_iter()
            .chain(inputs.first().map(|pin| pin.name.as_str()))
            .collect::<Vec<_>>()
            .join(" · ");
        Self {
            id: child.id,
            kind,
            label: label.to_owned(),
            caption,
            rect,
            inputs,
            outputs: outputs.collect(),
            selected: false,
        }
    }

    pub fn terminal(label: &str, corner: Pos2) -> Self {
        let rect = Rect::from_min_size(corner, TERMINAL_SIZE);
        let (caption, inputs, outputs) = Default::default();
        Self {
            id: ChildId::PARENT,
            kind: Kind::Terminal,
            label: label.to_owned(),
            caption,
            rect,
            inputs,
            outputs,
            selected: false,
        }
    }
}

impl Pin {
    pub fn unknown(slot: SlotId, offset: Vec2) -> Self {
        Self { slot, name: "(unknown)".into(), ty: Type::Unknown, multi: false, wires: 0, offset }
    }
}
