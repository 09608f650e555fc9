//! Dragging a wire, and what dropping it does.

use egui::{Pos2, Ui};
use tiller_graph::{ChildId, Signature, SlotId, Source, Target, Type};
use tiller_protocol::{Connect, Disconnect};

use super::diagram::{Diagram, Hit, Link, PinRef};
use crate::editor::Editor;
use crate::outbox::Edits;
use crate::theme;
use crate::widgets::{Named, icon};

/// The end of a wire that stays put while the other is dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Output(Source),
    Input(Target),
}

/// A wire with one end in the hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LooseWire {
    pub anchor: Anchor,
    pub ty: Type,
    /// Where the anchor is on the canvas.
    pub start: Pos2,
    /// The input that it was pulled out of, and its place there.
    pub lifted: Option<(Target, usize)>,
}

/// A slot that a loose wire fits.
#[derive(Clone, Debug)]
pub struct Socket {
    pub child: ChildId,
    pub slot: SlotId,
    pub name: String,
}

impl LooseWire {
    /// Starts a new wire at a pin, or lifts the wire nearest to `pointer` out of a wired input.
    pub fn grab(diagram: &Diagram, hit: Hit, pointer: Pos2) -> Option<Self> {
        let from_output = |at: PinRef, lifted| {
            let (pin, start) = diagram.output(at);
            Self { anchor: Anchor::Output(diagram.source(at)), ty: pin.ty, start, lifted }
        };
        match hit {
            Hit::Node(_) => None,
            Hit::Output(at) => Some(from_output(at, None)),
            Hit::Input(at) => {
                let distance = |link: &Link| diagram.ends(link)[1].distance(pointer);
                let nearest = diagram
                    .links
                    .iter()
                    .filter(|link| link.to == at)
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)));
                let (pin, start) = diagram.input(at);
                Some(match nearest {
                    Some(link) => from_output(link.from, Some((diagram.target(at), link.index))),
                    None => Self {
                        anchor: Anchor::Input(diagram.target(at)),
                        ty: pin.ty,
                        start,
                        lifted: None,
                    },
                })
            }
        }
    }

    /// The slots of an operator that this wire fits.
    pub fn sockets_of(&self, child: ChildId, signature: &Signature) -> Vec<Socket> {
        let socket = |slot, name: &String| Socket { child, slot, name: name.clone() };
        match self.anchor {
            Anchor::Output(_) => signature
                .inputs
                .iter()
                .filter(|input| self.ty.connects_to(input.ty))
                .map(|input| socket(input.id, &input.name))
                .collect(),
            Anchor::Input(_) => signature
                .outputs
                .iter()
                .filter(|output| output.ty.connects_to(self.ty))
                .map(|output| socket(output.id, &output.name))
                .collect(),
        }
    }

    /// The slots that a drop on `hit` could mean: the pin if it fits, else all that do on its operator.
    pub fn sockets_at(&self, editor: &Editor, diagram: &Diagram, hit: Hit) -> Vec<Socket> {
        let node = &diagram.nodes[hit.node()];
        let (pins, pointed) = match (self.anchor, hit) {
            (Anchor::Output(_), Hit::Input(at)) => (&node.inputs, Some(at.pin)),
            (Anchor::Input(_), Hit::Output(at)) => (&node.outputs, Some(at.pin)),
            (Anchor::Output(_), _) => (&node.inputs, None),
            (Anchor::Input(_), _) => (&node.outputs, None),
        };
        let pin = pins.get(pointed.unwrap_or(0)).filter(|pin| pin.ty.connects_to(self.ty));
        let sockets =
            match (pin, editor.graph.child(node.id).and_then(|child| editor.signature(child))) {
                (Some(pin), signature) if pointed.is_some() || signature.is_none() => {
                    vec![Socket { child: node.id, slot: pin.slot, name: pin.name.clone() }]
                }
                (_, Some(signature)) => self.sockets_of(node.id, signature),
                _ => Vec::new(),
            };
        let closes_cycle = |socket: &Socket| {
            let (source, target) = self.ends(socket);
            editor.graph.would_cycle(source.child, target.child)
        };
        if sockets.first().is_some_and(closes_cycle) { Vec::new() } else { sockets }
    }

    fn ends(&self, socket: &Socket) -> (Source, Target) {
        match self.anchor {
            Anchor::Output(source) => (source, Target { child: socket.child, slot: socket.slot }),
            Anchor::Input(target) => (Source { child: socket.child, slot: socket.slot }, target),
        }
    }

    pub fn connection(&self, socket: &Socket) -> Connect {
        let (source, target) = self.ends(socket);
        Connect {
            source_child_id: source.child.to_string(),
            source_output: Some(source.slot.to_string()),
            target_child_id: target.child.to_string(),
            target_input: Some(target.slot.to_string()),
            multi_input_index: Some(-1),
            composition_id: None,
        }
    }

    /// Plugs it in, or with no socket drops it. Either way it leaves the input that it was lifted from.
    pub fn release(&self, editor: &mut Editor, socket: Option<&Socket>) {
        let mut batch = Edits::default();
        if let Some((target, index)) = self.lifted {
            let is_single = editor.graph.sources(target.child, target.slot).len() == 1;
            if is_single && socket.is_some_and(|socket| self.ends(socket).1 == target) {
                return;
            }
            batch.push(&disconnect(target, Some(index)));
        }
        if let Some(socket) = socket {
            batch.push(&self.connection(socket));
        }
        editor.batch(batch);
    }
}

pub fn disconnect(target: Target, index: Option<usize>) -> Disconnect {
    Disconnect {
        target_child_id: target.child.to_string(),
        target_input: Some(target.slot.to_string()),
        multi_input_index: index.map(|index| index as i32),
        composition_id: None,
    }
}

/// Asks which of several slots a dropped wire is meant for.
pub struct SocketMenu {
    pub wire: LooseWire,
    pub sockets: Vec<Socket>,
    /// On screen.
    pub at: Pos2,
}

impl SocketMenu {
    /// Returns whether it stays open.
    pub fn show(&self, ui: &Ui, editor: &mut Editor) -> bool {
        super::floating(ui, "sockets", self.at, |ui| {
            ui.set_width(170.0);
            egui::containers::menu::menu_style(ui.style_mut());
            let dot = icon(egui_phosphor::regular::PLUG, theme::type_color(self.wire.ty));
            let list = egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                    let clicked = |socket: &&Socket| {
                        ui.button((dot.clone(), &socket.name)).named(&socket.name).clicked()
                    };
                    self.sockets.iter().filter(clicked).last()
                })
            });
            list.inner.inner.map(|socket| self.wire.release(editor, Some(socket))).is_none()
        })
    }
}
