//! What the evaluator knows about each use of an operator.

use std::collections::hash_map;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tiller_graph::{ChildId, Document, SlotId, SymbolId};
use uuid::Uuid;

use super::Depth;
use crate::assets::Load;
use crate::scope::{Facets, Scope};
use crate::simulation::Writes;
use crate::{Change, Data, Status};

/// Results kept for one operator. More contexts than this in one frame mean a loop, whose results are not asked for twice.
const MAX_RESULTS: usize = 8;

/// A hash of the path to one use of an operator, so it is the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(pub u64);

impl NodeId {
    pub fn root(symbol: SymbolId) -> Self {
        Self(0).then(symbol.0)
    }

    pub fn child(self, child: ChildId) -> Self {
        self.then(child.0)
    }

    /// SplitMix64, spelt out because seeds come from it and must not change with a library.
    fn then(self, id: Uuid) -> Self {
        let (high, low) = id.as_u64_pair();
        Self([high, low].into_iter().fold(self.0, |hash, word| {
            let mut mixed = (hash ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
            mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ (mixed >> 31)
        }))
    }
}

/// What comes up a wire besides the data.
#[derive(Clone, Default)]
pub(crate) struct Trace {
    pub reads: Facets,
    /// The state that a frame step would keep.
    pub writes: Option<Arc<Writes>>,
    /// Changes to the context of whatever the consumer pulls next.
    pub left: Vec<Change>,
}

#[derive(Default)]
pub(crate) struct Answer {
    pub data: Data,
    pub trace: Trace,
}

/// A result, with the context that it was found in.
pub(crate) struct Cached {
    pub scope: Scope,
    pub depth: Depth,
    pub outputs: SmallVec<(SlotId, Data), 1>,
    pub trace: Trace,
    pub status: Option<Status>,
    pub used_in_pass: u64,
}

impl Cached {
    pub fn answer(&self, output: SlotId) -> Option<Answer> {
        let (_, data) = self.outputs.iter().find(|(slot, _)| *slot == output)?;
        Some(Answer { data: data.clone(), trace: self.trace.clone() })
    }
}

pub(crate) struct Node {
    /// The use of the graph that this is a child of. `None` for a root.
    pub parent: Option<NodeId>,
    /// The graph that this is a child of, or for a root the graph itself.
    pub owner: SymbolId,
    pub child: ChildId,
    pub results: Vec<Cached>,
    pub pulled_outputs: SmallVec<SlotId, 1>,
    /// Those with a result that was made from one of ours.
    pub readers: FxHashSet<NodeId>,
    /// For a graph: those inside it with a result that was made from one of its inputs.
    pub input_readers: FxHashSet<NodeId>,
    /// The command that last dirtied it.
    pub cause: Option<u64>,
    pub logged: Option<Arc<str>>,
    pub loads: Vec<Arc<Load>>,
    pub was_triggered: bool,
    pub ran_in_pass: u64,
    pub updates: u64,
    pub duration: Duration,
}

impl Node {
    pub fn find(
        &mut self,
        output: SlotId,
        scope: &Scope,
        depth: Depth,
        pass: u64,
    ) -> Option<Answer> {
        self.results.iter_mut().find_map(|cached| {
            let reads = cached.trace.reads;
            let serves = cached.depth >= depth
                && cached.scope.agrees_with(scope, reads)
                && (!reads.has(Facets::BUDGET) || cached.used_in_pass == pass);
            let answer = serves.then(|| cached.answer(output))??;
            cached.used_in_pass = pass;
            Some(answer)
        })
    }

    /// Gets ready to evaluate an output, freeing its results for contexts that this pass has not asked for.
    /// An animated texture is then held once, not once a frame.
    pub fn prepare_for(&mut self, output: SlotId, pass: u64) {
        if !self.pulled_outputs.contains(&output) {
            self.pulled_outputs.push(output);
        }
        self.results.retain(|cached| {
            cached.used_in_pass == pass || cached.outputs.iter().all(|(slot, _)| *slot != output)
        });
    }

    pub fn store(&mut self, cached: Cached) {
        if self.results.len() == MAX_RESULTS {
            self.results.remove(0);
        }
        self.results.reserve_exact(1);
        self.results.push(cached);
    }

    /// The latest result was a pass by itself, so if it ran out of pulls it would do so in any other.
    pub fn had_whole_budget(&mut self) {
        if let Some(Cached { trace, .. }) = self.results.last_mut() {
            trace.reads = trace.reads.without(Facets::BUDGET);
        }
    }

    pub fn status(&self) -> Option<&Status> {
        self.results
            .iter()
            .filter_map(|cached| cached.status.as_ref())
            .max_by_key(|status| status.severity)
    }
}

/// The uses of operators that evaluation has reached.
#[derive(Default)]
pub(crate) struct Nodes {
    by_id: FxHashMap<NodeId, Node>,
    /// The uses of each graph that evaluation has entered, with the nodes inside them.
    graphs: FxHashMap<SymbolId, FxHashMap<NodeId, FxHashSet<NodeId>>>,
    /// Those whose count of updates is not 0, so that resetting the counts of an idle graph is free.
    updated: FxHashSet<NodeId>,
    /// The command that last changed each child, for the nodes that it is yet to get.
    pub causes: FxHashMap<(SymbolId, ChildId), u64>,
}

impl Nodes {
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.by_id.get(&id)
    }

    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.by_id.get_mut(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.by_id.iter().map(|(id, node)| (*id, node))
    }

    /// Drops the results that `pass` did not ask for. They are made again when they are wanted.
    pub fn keep_only_results_of(&mut self, pass: u64) {
        for node in self.by_id.values_mut() {
            node.results.retain(|cached| cached.used_in_pass == pass);
        }
    }

    /// Counts one run of an operator.
    pub fn count_update(&mut self, id: NodeId) -> Option<&mut Node> {
        let node = self.by_id.get_mut(&id)?;
        if node.updates == 0 {
            self.updated.insert(id);
        }
        node.updates += 1;
        Some(node)
    }

    pub fn reset_counts(&mut self) {
        for id in std::mem::take(&mut self.updated) {
            self.by_id.entry(id).and_modify(|node| node.updates = 0);
        }
    }

    /// A child has a node in each use of its graph where evaluation has reached it.
    pub fn of_child(
        &self,
        owner: SymbolId,
        child: ChildId,
    ) -> impl Iterator<Item = (NodeId, &Node)> {
        let ids = self.of_graph(owner).map(move |parent| parent.child(child));
        ids.filter_map(|id| Some((id, self.get(id)?)))
    }

    pub fn of_graph(&self, symbol: SymbolId) -> impl Iterator<Item = NodeId> {
        self.graphs.get(&symbol).into_iter().flat_map(FxHashMap::keys).copied()
    }

    /// The node at the end of a path, if the path exists.
    pub fn reach(
        &mut self,
        document: &Document,
        root: SymbolId,
        path: &[ChildId],
    ) -> Option<NodeId> {
        let (mut node, mut symbol) = (NodeId::root(root), root);
        self.add(node, None, root, ChildId::PARENT);
        for child in path {
            let used = document.symbol(symbol)?.child(*child)?.symbol;
            (node, symbol) = (self.child(node, symbol, *child), used);
        }
        Some(node)
    }

    /// The node for `child` inside `parent`, which is a use of the graph `owner`.
    pub fn child(&mut self, parent: NodeId, owner: SymbolId, child: ChildId) -> NodeId {
        let id = parent.child(child);
        if self.add(id, Some(parent), owner, child) {
            self.enter(parent, owner).insert(id);
        }
        id
    }

    /// Notes that `node` is a use of the graph `symbol`.
    pub fn enter(&mut self, node: NodeId, symbol: SymbolId) -> &mut FxHashSet<NodeId> {
        self.graphs.entry(symbol).or_default().entry(node).or_default()
    }

    fn add(&mut self, id: NodeId, parent: Option<NodeId>, owner: SymbolId, child: ChildId) -> bool {
        let hash_map::Entry::Vacant(vacancy) = self.by_id.entry(id) else { return false };
        vacancy.insert(Node {
            parent,
            owner,
            child,
            results: Vec::new(),
            pulled_outputs: SmallVec::new(),
            readers: FxHashSet::default(),
            input_readers: FxHashSet::default(),
            cause: self.causes.get(&(owner, child)).copied(),
            logged: None,
            loads: Vec::new(),
            was_triggered: false,
            ran_in_pass: 0,
            updates: 0,
            duration: Duration::ZERO,
        });
        true
    }

    /// Removes nodes and everything inside them.
    pub fn remove(&mut self, mut doomed: Vec<NodeId>) {
        while let Some(id) = doomed.pop() {
            let Some(node) = self.by_id.remove(&id) else { continue };
            self.updated.remove(&id);
            doomed.extend(self.graphs.values_mut().filter_map(|uses| uses.remove(&id)).flatten());
            let parent =
                node.parent.and_then(|parent| self.graphs.get_mut(&node.owner)?.get_mut(&parent));
            if let Some(siblings) = parent {
                siblings.remove(&id);
            }
        }
    }
}
