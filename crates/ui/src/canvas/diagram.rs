//! Where a graph's operators, pins and wires are, in canvas coordinates.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use tiller_graph::canvas::{OPERATOR_HEIGHT, OPERATOR_WIDTH};
use tiller_graph::{Catalog, ChildId, Document, Source, Symbol, Target};

use super::node::{Kind, Node, Pin, TERMINAL_SIZE};

const TERMINAL_GAP: f32 = 60.0;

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
        let bounds = self
            .bounds(|_| true)
            .unwrap_or(Rect::from_min_size(Pos2::ZERO, vec2(OPERATOR_WIDTH * 2.0, 0.0)));
        let inset = (OPERATOR_HEIGHT - TERMINAL_SIZE.y) / 2.0;
        let column = |x: f32| {
            let mut free = f32::MIN;
            move |level_with: Option<ChildId>| {
                let level = level_with
                    .and_then(|id| graph.child(id))
                    .map_or(bounds.top(), |child| child.position.y);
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
            node.outputs.push(Pin {
                name: input.name.clone(),
                ty: input.ty,
                ..Pin::unknown(input.id, offset)
            });
            self.nodes.push(node);
        }
        let mut place = column(bounds.right() + TERMINAL_GAP);
        for output in &graph.signature.outputs {
            let sources = graph.sources(ChildId::PARENT, output.id);
            let mut node =
                Node::terminal(&output.name, place(sources.first().map(|source| source.child)));
            let pin = Pin::unknown(output.id, vec2(0.0, TERMINAL_SIZE.y / 2.0));
            node.inputs.push(Pin {
                name: output.name.clone(),
                ty: output.ty,
                wires: sources.len(),
                ..pin
            });
            self.nodes.push(node);
        }
    }

    fn add_links(&mut self, graph: &Symbol) {
        let mut outputs = FxHashMap::default();
        let mut by_id = FxHashMap::default();
        for (index, node) in self.nodes.iter().enumerate() {
            by_id.insert(node.id, index);
            let pins = node.outputs.iter().enumerate();
            outputs.extend(
                pins.map(|(pin, output)| ((node.id, output.slot), PinRef { node: index, pin })),
            );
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
        [
            self.output(link.from).1,
            at + vec2(0.0, (link.index as f32 - (pin.wires as f32 - 1.0) / 2.0) * spread),
        ]
    }

    /// The nearest pin within `reach` of the topmost node there, else that node.
    pub fn hit(&self, point: Pos2, reach: f32) -> Option<Hit> {
        self.nodes.iter().enumerate().rev().find_map(|(index, node)| {
            let rect = self.rect(node);
            if !rect.expand(reach).contains(point) {
                return None;
            }
            let nearest = |pins: &[Pin]| {
                let distances =
                    pins.iter().map(|pin| (rect.min + pin.offset).distance(point)).enumerate();
                let (pin, _) = distances
                    .filter(|&(_, distance)| distance < reach)
                    .min_by(|a, b| a.1.total_cmp(&b.1))?;
                Some(PinRef { node: index, pin })
            };
            let pin = nearest(&node.outputs)
                .map(Hit::Output)
                .or_else(|| nearest(&node.inputs).map(Hit::Input));
            pin.or(rect.contains(point).then_some(Hit::Node(index)))
        })
    }
}

impl Hit {
    pub fn node(self) -> usize {
        match self {
            Self::Node(node)
            | Self::Input(PinRef { node, .. })
            | Self::Output(PinRef { node, .. }) => node,
        }
    }
}
