//! Where a graph's operators, pins and wires are, in canvas coordinates.

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use tiller_graph::canvas::{INPUT_ROW_HEIGHT, OPERATOR_HEIGHT, OPERATOR_WIDTH};
use tiller_graph::{Catalog, Child, ChildId, Document, Signature, SlotId, Source, Symbol, Target, Type};

use crate::theme;

const TERMINAL_SIZE: Vec2 = vec2(104.0, OPERATOR_HEIGHT - 8.0);
const TERMINAL_GAP: f32 = 60.0;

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

/// A pin, as indices into a diagram.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PinRef {
    pub node: usize,
    pub pin: usize,
}

pub struct Link {
    pub from: PinRef,
    pub to: PinRef,
    /// Its place among the wires of a multi-input.
    pub index: usize,
}

/// What is at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Node(usize),
    Input(PinRef),
    Output(PinRef),
}

#[derive(Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// How far the selected nodes are being dragged.
    pub drag: Vec2,
}

impl Node {
    pub fn color(&self) -> Color32 {
        self.outputs.first().or(self.inputs.first()).map_or(theme::FAINT, |pin| theme::type_color(pin.ty))
    }

    fn of(child: &Child, graph: &Symbol, signature: Option<&Signature>, kind: Kind, label: &str) -> Self {
        let rect = Rect::from_min_size(child.position.to_array().into(), graph.size_of(child.id).to_array().into());
        let declared = signature.map_or(&[][..], |signature| &signature.inputs);
        let rank = |slot| declared.iter().position(|input| input.id == slot);

        let mut shown: Vec<_> = graph.wired_inputs(child.id).map(|(slot, sources)| (rank(slot), slot, sources.len())).collect();
        shown.sort_by_key(|&(rank, ..)| rank.unwrap_or(usize::MAX));
        if shown.is_empty() {
            // Only what cannot be typed into the inspector is worth an empty pin.
            let first = declared.iter().position(|input| input.multi || !crate::editor::has_value(input.ty));
            shown.extend(first.map(|rank| (Some(rank), declared[rank].id, 0)));
        }
        let inputs = shown.into_iter().enumerate().map(|(row, (rank, slot, wires))| {
            let offset = vec2(0.0, OPERATOR_HEIGHT / 2.0 + INPUT_ROW_HEIGHT * row as f32 + if row > 0 { 5.0 } else { 0.0 });
            match rank.map(|rank| &declared[rank]) {
                Some(input) => Pin { slot, name: input.name.clone(), ty: input.ty, multi: input.multi, wires, offset },
                None => Pin { wires, ..Pin::unknown(slot, offset) },
            }
        });

        let outputs = signature.map_or(&[][..], |signature| &signature.outputs);
        let gaps = outputs.len().saturating_sub(1) as f32;
        let step = ((rect.height() - 14.0) / gaps.max(1.0)).min(INPUT_ROW_HEIGHT);
        let top = (OPERATOR_HEIGHT / 2.0).min((rect.height() - step * gaps) / 2.0);
        let outputs = outputs.iter().enumerate().map(|(row, output)| Pin {
            name: output.name.clone(),
            ty: output.ty,
            ..Pin::unknown(output.id, vec2(OPERATOR_WIDTH, top + step * row as f32))
        });
        Self { id: child.id, kind, label: label.to_owned(), rect, inputs: inputs.collect(), outputs: outputs.collect(), selected: false }
    }

    fn terminal(label: &str, corner: Pos2) -> Self {
        let rect = Rect::from_min_size(corner, TERMINAL_SIZE);
        let (inputs, outputs) = Default::default();
        Self { id: ChildId::PARENT, kind: Kind::Terminal, label: label.to_owned(), rect, inputs, outputs, selected: false }
    }
}

impl Pin {
    fn unknown(slot: SlotId, offset: Vec2) -> Self {
        Self { slot, name: "(unknown)".into(), ty: Type::Unknown, multi: false, wires: 0, offset }
    }
}

impl Diagram {
    pub fn new(document: &Document, catalog: &dyn Catalog, graph: &Symbol) -> Self {
        let nodes = graph.children().map(|child| {
            let kind = match (document.symbol(child.symbol), catalog.signature(child.symbol)) {
                (Some(_), _) => Kind::Composition,
                (_, Some(_)) => Kind::Operator,
                _ => Kind::Placeholder,
            };
            let signature = document.signature_or_placeholder(catalog, child.symbol);
            Node::of(child, graph, signature, kind, document.label(catalog, child))
        });
        let mut diagram = Self { nodes: nodes.collect(), ..Self::default() };
        diagram.add_terminals(graph);
        diagram.add_links(graph);
        diagram
    }

    /// Terminals have no stored place: inputs stand left of everything and outputs right, level with what they serve.
    fn add_terminals(&mut self, graph: &Symbol) {
        let bounds = self.bounds(|_| true).unwrap_or(Rect::from_min_size(Pos2::ZERO, vec2(OPERATOR_WIDTH * 2.0, 0.0)));
        let inset = (OPERATOR_HEIGHT - TERMINAL_SIZE.y) / 2.0;
        let column = |x: f32| {
            let mut free = f32::MIN;
            move |level_with: Option<ChildId>| {
                let level = level_with.and_then(|id| graph.child(id)).map_or(bounds.top(), |child| child.position.y);
                let y = (level + inset).max(free);
                free = y + OPERATOR_HEIGHT;
                pos2(x, y)
            }
        };
        let mut place = column(bounds.left() - TERMINAL_GAP - TERMINAL_SIZE.x);
        let first_user = graph.consumers(ChildId::PARENT).next().map(|target| target.child);
        for input in &graph.signature.inputs {
            let mut node = Node::terminal(&input.name, place(first_user));
            let offset = vec2(TERMINAL_SIZE.x, TERMINAL_SIZE.y / 2.0);
            node.outputs.push(Pin { name: input.name.clone(), ty: input.ty, ..Pin::unknown(input.id, offset) });
            self.nodes.push(node);
        }
        let mut place = column(bounds.right() + TERMINAL_GAP);
        for output in &graph.signature.outputs {
            let sources = graph.sources(ChildId::PARENT, output.id);
            let mut node = Node::terminal(&output.name, place(sources.first().map(|source| source.child)));
            let pin = Pin::unknown(output.id, vec2(0.0, TERMINAL_SIZE.y / 2.0));
            node.inputs.push(Pin { name: output.name.clone(), ty: output.ty, wires: sources.len(), ..pin });
            self.nodes.push(node);
        }
    }

    fn add_links(&mut self, graph: &Symbol) {
        let mut outputs = FxHashMap::default();
        let mut by_id = FxHashMap::default();
        for (index, node) in self.nodes.iter().enumerate() {
            by_id.insert(node.id, index);
            let pins = node.outputs.iter().enumerate();
            outputs.extend(pins.map(|(pin, output)| ((node.id, output.slot), PinRef { node: index, pin })));
        }
        for node in 0..self.nodes.len() {
            for pin in 0..self.nodes[node].inputs.len() {
                let to = PinRef { node, pin };
                let target = self.target(to);
                for (index, source) in graph.sources(target.child, target.slot).iter().enumerate() {
                    let Some(&owner) = by_id.get(&source.child) else { continue };
                    // A wire may leave an output that its operator no longer declares.
                    let from = *outputs.entry((source.child, source.slot)).or_insert_with(|| {
                        let Node { outputs, rect, .. } = &mut self.nodes[owner];
                        outputs.push(Pin::unknown(source.slot, rect.size() - vec2(0.0, 6.0)));
                        PinRef { node: owner, pin: outputs.len() - 1 }
                    });
                    self.nodes[from.node].outputs[from.pin].wires += 1;
                    self.links.push(Link { from, to, index });
                }
            }
        }
    }

    pub fn select(&mut self, selection: &[ChildId]) {
        let selection: FxHashSet<_> = selection.iter().collect();
        self.nodes.iter_mut().for_each(|node| node.selected = selection.contains(&node.id));
    }

    /// Where a node is now, dragged or not.
    pub fn rect(&self, node: &Node) -> Rect {
        if node.selected { node.rect.translate(self.drag) } else { node.rect }
    }

    pub fn bounds(&self, counts: impl Fn(&Node) -> bool) -> Option<Rect> {
        self.nodes.iter().filter(|node| counts(node)).map(|node| node.rect).reduce(Rect::union)
    }

    pub fn input(&self, at: PinRef) -> (&Pin, Pos2) {
        let node = &self.nodes[at.node];
        (&node.inputs[at.pin], self.rect(node).min + node.inputs[at.pin].offset)
    }

    pub fn output(&self, at: PinRef) -> (&Pin, Pos2) {
        let node = &self.nodes[at.node];
        (&node.outputs[at.pin], self.rect(node).min + node.outputs[at.pin].offset)
    }

    pub fn target(&self, at: PinRef) -> Target {
        Target { child: self.nodes[at.node].id, slot: self.input(at).0.slot }
    }

    pub fn source(&self, at: PinRef) -> Source {
        Source { child: self.nodes[at.node].id, slot: self.output(at).0.slot }
    }

    /// A wire's two ends. Those of a multi-input arrive one below the other, in their order.
    pub fn ends(&self, link: &Link) -> [Pos2; 2] {
        let (pin, at) = self.input(link.to);
        let spread = (14.0 / pin.wires.max(1) as f32).min(5.0);
        [self.output(link.from).1, at + vec2(0.0, (link.index as f32 - (pin.wires as f32 - 1.0) / 2.0) * spread)]
    }

    /// The nearest pin within `reach` of the topmost node there, else that node.
    pub fn hit(&self, point: Pos2, reach: f32) -> Option<Hit> {
        self.nodes.iter().enumerate().rev().find_map(|(index, node)| {
            let rect = self.rect(node);
            if !rect.expand(reach).contains(point) {
                return None;
            }
            let nearest = |pins: &[Pin]| {
                let distances = pins.iter().map(|pin| (rect.min + pin.offset).distance(point)).enumerate();
                let (pin, _) = distances.filter(|&(_, distance)| distance < reach).min_by(|a, b| a.1.total_cmp(&b.1))?;
                Some(PinRef { node: index, pin })
            };
            let pin = nearest(&node.outputs).map(Hit::Output).or_else(|| nearest(&node.inputs).map(Hit::Input));
            pin.or(rect.contains(point).then_some(Hit::Node(index)))
        })
    }
}

impl Hit {
    pub fn node(self) -> usize {
        match self {
            Self::Node(node) | Self::Input(PinRef { node, .. }) | Self::Output(PinRef { node, .. }) => node,
        }
    }
}
