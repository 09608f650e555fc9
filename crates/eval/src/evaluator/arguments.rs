//! Finding what feeds a slot, through the inputs of enclosing graphs.

use smallvec::SmallVec;
use tiller_graph::{Child, ChildId, InputDef, SlotId, Symbol};

use super::NodeId;
use super::pass::Pass;
use crate::operator::{Argument, Item};
use crate::scope::Facets;
use crate::{Data, Slot};

/// One use of a child, and where it sits.
#[derive(Clone, Copy)]
pub(super) struct Place<'w> {
    /// The use of `graph` that it is in.
    pub parent: NodeId,
    pub graph: &'w Symbol,
    pub child: &'w Child,
}

/// Who is asking, at what local time, and the record of what that made it depend on.
pub(super) struct Reader<'a> {
    pub id: NodeId,
    pub time: f64,
    pub reads: &'a mut Facets,
}

/// The source of a wire, in one use of a graph.
struct Lead<'w> {
    inside: NodeId,
    graph: &'w Symbol,
    child: ChildId,
    slot: SlotId,
}

/// Last in, first out.
type Leads<'w> = SmallVec<Lead<'w>, 2>;

fn leads_into<'w>(
    inside: NodeId,
    graph: &'w Symbol,
    child: ChildId,
    slot: SlotId,
) -> impl Iterator<Item = Lead<'w>> {
    graph.sources(child, slot).iter().rev().map(move |source| Lead {
        inside,
        graph,
        child: source.child,
        slot: source.slot,
    })
}

impl<'w> Pass<'_, 'w> {
    /// `None` for a root, and for a child that is gone.
    pub fn place(&self, id: NodeId) -> Option<Place<'w>> {
        let node = self.evaluator.nodes.get(id)?;
        let graph = self.world.document.symbol(node.owner)?;
        Some(Place { parent: node.parent?, graph, child: graph.child(node.child)? })
    }

    /// What feeds an input of a child.
    pub fn input_argument(
        &mut self,
        reader: &mut Reader,
        place: Place<'w>,
        input: &InputDef,
    ) -> Argument {
        let mut argument = Argument::default();
        let mut leads = SmallVec::new();
        argument.driven = self.feed(reader, place, input, &mut argument, &mut leads);
        if argument.driven {
            argument.stored = place.child.stored(input).map_or(Data::None, Data::from);
        }
        self.follow(reader, leads, &mut argument);
        argument
    }

    /// What is wired to an input that has no declaration.
    pub fn wired_argument(
        &mut self,
        reader: &mut Reader,
        place: Place<'w>,
        input: SlotId,
    ) -> Argument {
        let mut argument = Argument::default();
        let leads = leads_into(place.parent, place.graph, place.child.id, input).collect();
        self.follow(reader, leads, &mut argument);
        argument
    }

    /// What feeds an output of the graph that `reader` is a use of.
    pub fn output_argument(
        &mut self,
        reader: &mut Reader,
        graph: &'w Symbol,
        output: SlotId,
    ) -> Argument {
        let mut argument = Argument::default();
        self.evaluator.nodes.enter(reader.id, graph.signature.id);
        let leads = leads_into(reader.id, graph, ChildId::PARENT, output).collect();
        self.follow(reader, leads, &mut argument);
        argument
    }

    /// Adds the input's value, or the wires to follow for it, and says whether it is driven. Keyframes win over wires.
    fn feed(
        &self,
        reader: &mut Reader,
        place: Place<'w>,
        input: &InputDef,
        to: &mut Argument,
        leads: &mut Leads<'w>,
    ) -> bool {
        let Place { parent, graph, child } = place;
        let held = self.evaluator.held.filter(|held| {
            (held.symbol, held.child, held.input) == (graph.signature.id, child.id, input.id)
        });
        if let Some(held) = held {
            to.items.push(Item::Ready(held.value.into_data()));
            return true;
        }
        if let Some(value) = child.animated(input, reader.time) {
            *reader.reads |= Facets::TIME;
            to.items.push(Item::Ready(value.into()));
            return true;
        }
        let earlier = leads.len();
        leads.extend(leads_into(parent, graph, child.id, input.id));
        let is_wired = leads.len() > earlier;
        if !is_wired {
            let constant =
                child.stored(input).or_else(|| (!input.multi).then(|| input.default.clone()));
            to.items.extend(constant.map(|value| Item::Ready(value.into())));
        }
        is_wired
    }

    fn follow(&mut self, reader: &mut Reader, mut leads: Leads<'w>, to: &mut Argument) {
        while let Some(Lead { inside, graph, child, slot }) = leads.pop() {
            if child != ChildId::PARENT {
                to.items.push(Item::Output(
                    self.evaluator.nodes.child(inside, graph.signature.id, child),
                    slot,
                ));
                continue;
            }
            if let Some(enclosing) = self.evaluator.nodes.get_mut(inside) {
                enclosing.input_readers.insert(reader.id);
            }
            let Some(input) = graph.signature.input(slot) else { continue };
            match self.place(inside) {
                Some(place) => _ = self.feed(reader, place, input, to, &mut leads),
                None if input.multi => {}
                None => to.items.push(Item::Ready(input.default.clone().into())),
            }
        }
    }
}
