//! Values and wires on slots that a project's operators no longer have, or have with another type.

use std::collections::BTreeMap;

use tiller_eval::{Ids, World};
use tiller_graph::{Catalog, Child, ChildId, Signature, SlotId, Symbol, SymbolId, Type};
use tiller_protocol::Stranded;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Input,
    Output,
}

pub(super) fn find(world: World) -> Vec<Stranded> {
    world.document.symbols().flat_map(|graph| in_graph(world, graph)).collect()
}

fn in_graph(world: World, graph: &Symbol) -> Vec<Stranded> {
    let is_own = |id: &SymbolId| {
        let known = world.library.signature(*id).or(world.document.remembered(*id));
        world.document.symbol(*id).is_none()
            && known.is_some_and(|known| Ids::user(&known.name).symbol == *id)
    };
    let own: Vec<_> = graph.uses().map(|(id, _)| id).filter(is_own).collect();
    if own.is_empty() {
        return Vec::new();
    }
    let own_child = |id: ChildId| graph.child(id).filter(|child| own.contains(&child.symbol));
    let mut found = BTreeMap::new();
    let mut note = |child: &Child, side: Side, slot: SlotId, is_value: bool| {
        let entry = found.entry((child.order, child.id, side, slot)).or_insert_with(|| {
            let signatures =
                [world.library.signature(child.symbol), world.document.remembered(child.symbol)];
            let name = signatures
                .into_iter()
                .flatten()
                .find_map(|it| describe(it, side, slot))
                .map(|(name, _)| name);
            let slot = name.map_or_else(|| slot.to_string(), str::to_owned);
            Stranded {
                composition_id: graph.id().0,
                child_id: child.id.0,
                slot,
                has_value: false,
                wires: 0,
            }
        });
        entry.has_value |= is_value;
        entry.wires += usize::from(!is_value);
    };

    for child in graph.children().filter(|child| own.contains(&child.symbol)) {
        for &slot in child.values.keys().chain(child.animations.keys()) {
            let input =
                world.library.signature(child.symbol).and_then(|signature| signature.input(slot));
            if input
                .and_then(|input| child.animated(input, 0.0).or_else(|| child.stored(input)))
                .is_none()
            {
                note(child, Side::Input, slot, true);
            }
        }
    }
    for wire in graph.wires() {
        let ends = [
            (wire.source.child, Side::Output, wire.source.slot),
            (wire.target.child, Side::Input, wire.target.slot),
        ];
        let types = ends.map(|(child, side, slot)| slot_type(world, graph, child, side, slot));
        let is_mismatched =
            matches!(types, [Some(source), Some(target)] if !source.connects_to(target));
        for ((child, side, slot), ty) in ends.into_iter().zip(types) {
            if let Some(child) = own_child(child).filter(|_| ty.is_none() || is_mismatched) {
                note(child, side, slot, false);
            }
        }
    }
    found.into_values().collect()
}

fn slot_type(
    world: World,
    graph: &Symbol,
    child: ChildId,
    side: Side,
    slot: SlotId,
) -> Option<Type> {
    let found = match (graph.child(child), side) {
        (Some(child), _) => {
            describe(world.document.signature(world.library, child.symbol)?, side, slot)
        }
        // Seen from inside, a graph's inputs are sources and its outputs targets.
        (None, Side::Output) => describe(&graph.signature, Side::Input, slot),
        (None, Side::Input) => describe(&graph.signature, Side::Output, slot),
    };
    found.map(|(_, ty)| ty)
}

fn describe(signature: &Signature, side: Side, slot: SlotId) -> Option<(&str, Type)> {
    match side {
        Side::Input => signature.input(slot).map(|input| (&*input.name, input.ty)),
        Side::Output => signature.output(slot).map(|output| (&*output.name, output.ty)),
    }
}
