//! Which parts of a document have state, and so which outputs a frame step has to pull.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use tiller_graph::{Child, ChildId, SlotId, Symbol, SymbolId, Touched};

use crate::{Definition, Statefulness, Target, World};

pub(crate) fn is_stateful(definition: &dyn Definition, graph: &Symbol, child: &Child) -> bool {
    match definition.statefulness() {
        Statefulness::Never => false,
        Statefulness::Always => true,
        Statefulness::WhenSet(inputs) => inputs
            .iter()
            .filter_map(|index| definition.signature().inputs.get(*index))
            .any(|input| {
                child.stored(input).is_some_and(|value| value != input.default)
                    || child.animations.contains_key(&input.id)
                    || !graph.sources(child.id, input.id).is_empty()
            }),
    }
}

type Children = FxHashSet<(SymbolId, ChildId)>;

/// The children with state. It follows edits one by one, so that a graph without any never pays for a search.
#[derive(Default)]
pub(crate) struct StatefulChildren {
    children: Option<Children>,
    ends: Option<(SymbolId, Arc<[Target]>)>,
}

impl StatefulChildren {
    pub fn update(&mut self, world: World, touched: Touched) {
        self.ends = None;
        if let (Touched::Child { symbol, child }, Some(children)) = (touched, &mut self.children) {
            let graph = world.document.symbol(symbol);
            if graph.is_some_and(|graph| {
                graph.child(child).is_some_and(|child| has_state(world, graph, child))
            }) {
                children.insert((symbol, child));
            } else {
                children.remove(&(symbol, child));
            }
        }
    }

    fn children(&mut self, world: World) -> &Children {
        self.children.get_or_insert_with(|| {
            let all = world
                .document
                .symbols()
                .flat_map(|graph| graph.children().map(move |child| (graph, child)));
            let stateful = all.filter(|(graph, child)| has_state(world, graph, child));
            stateful.map(|(graph, child)| (graph.signature.id, child.id)).collect()
        })
    }

    /// The outputs at the ends of those chains of `root` that have state in them.
    pub fn ends(&mut self, world: World, root: SymbolId) -> Arc<[Target]> {
        if let Some((_, ends)) = self.ends.as_ref().filter(|(cached, _)| *cached == root) {
            return ends.clone();
        }
        let children = self.children(world);
        let graph = world.document.symbol(root).filter(|_| !children.is_empty());
        let ends: Arc<[Target]> =
            graph.map_or_default(|graph| find_ends(world, graph, children)).into();
        self.ends = Some((root, ends.clone()));
        ends
    }
}

fn has_state(world: World, graph: &Symbol, child: &Child) -> bool {
    world
        .library
        .get(child.symbol)
        .is_some_and(|definition| is_stateful(&**definition, graph, child))
}

/// The graphs with state in them, at any depth.
fn stateful_graphs(world: World, children: &Children) -> FxHashSet<SymbolId> {
    let mut graphs: FxHashSet<SymbolId> = children.iter().map(|(symbol, _)| *symbol).collect();
    loop {
        let enclosing = world.document.symbols().filter(|graph| {
            !graphs.contains(&graph.signature.id)
                && graph.uses().any(|(used, _)| graphs.contains(&used))
        });
        let enclosing: Vec<_> = enclosing.map(|graph| graph.signature.id).collect();
        if enclosing.is_empty() {
            return graphs;
        }
        graphs.extend(enclosing);
    }
}

fn find_ends(world: World, graph: &Symbol, children: &Children) -> Vec<Target> {
    let root = graph.signature.id;
    let graphs = stateful_graphs(world, children);
    let World { document, library } = world;
    // A placeholder pulls only the input that it passes on, so a chain into any other ends before it.
    let consumers = |child| {
        let pulling = graph.consumers(child).filter(|target| {
            graph.child(target.child).is_some_and(|consumer| {
                document.signature(library, consumer.symbol).is_some()
                    || document.passed_input(library, graph, consumer.id) == Some(target.slot)
            })
        });
        pulling.map(|target| target.child)
    };

    let starts = graph
        .children()
        .filter(|child| children.contains(&(root, child.id)) || graphs.contains(&child.symbol));
    let mut open: Vec<ChildId> = starts.map(|child| child.id).collect();
    let mut downstream: FxHashSet<ChildId> = open.iter().copied().collect();
    while let Some(child) = open.pop() {
        open.extend(consumers(child).filter(|consumer| downstream.insert(*consumer)));
    }

    let ends = graph
        .children()
        .filter(|child| downstream.contains(&child.id) && consumers(child.id).next().is_none());
    ends.flat_map(|child| {
        let outputs = match document.signature(library, child.symbol) {
            Some(signature) => signature.outputs.iter().map(|output| output.id).collect(),
            // A placeholder gives the same on any output.
            None => vec![SlotId::named("Output")],
        };
        outputs.into_iter().map(|output| Target { root, path: vec![child.id], output })
    })
    .collect()
}
