//! Cached pull evaluation.
//!
//! Edits push dirt downstream along the dependencies that evaluation recorded, so an edit costs what it dirtied.
//! Changes of context dirty nothing: each result notes the parts of the context that it read, and serves wherever those
//! agree.

mod arguments;
mod frame;
mod invalidate;
mod node;
mod pass;
mod pressure;
mod report;

use std::sync::Arc;
use std::task::Poll;

use glam::UVec2;
use tiller_graph::{ChildId, Document, SlotId, SymbolId};
use tiller_render::{DrawState, LazyGpu};

pub(crate) use frame::Depth;
pub(crate) use node::{Answer, Node, NodeId, Nodes};
pub use report::InstanceReport;

use crate::assets::Assets;
use crate::scope::Scope;
use crate::simulation::StatefulChildren;
use crate::{AssetHost, Data, Library, Moment};

/// The most inputs that loops, groups and other operators with lazy inputs may pull in one evaluation.
pub const MAX_PULLS: usize = 1_000_000;

/// The graphs and the operators that they use.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub document: &'a Document,
    pub library: &'a Library,
}

/// One output of one use of an operator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub root: SymbolId,
    /// Child ids from the root down. Empty for the root's own output.
    pub path: Vec<ChildId>,
    pub output: SlotId,
}

/// How an output is looked at.
#[derive(Clone)]
pub struct View<'a> {
    pub moment: &'a Moment,
    pub resolution: UVec2,
    /// The camera and lights outside the graph. Only operators that ask for them depend on them.
    pub draw: DrawState,
}

/// An input held at a value for a moment, whatever feeds it.
#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub symbol: SymbolId,
    pub child: ChildId,
    pub input: SlotId,
    pub value: bool,
}

/// Evaluates one document, and caches what it found. Tell it of every edit with [`invalidate`](Self::invalidate).
pub struct Evaluator {
    pub(crate) nodes: Nodes,
    pub(crate) assets: Assets,
    pub(crate) gpu: LazyGpu,
    pub(crate) stateful: StatefulChildren,
    pub(crate) held: Option<Held>,
    /// Moves when anything that was evaluated goes out of date.
    pub(crate) revision: u64,
    pass: u64,
    pressure: pressure::Pressure,
    is_profiling: bool,
}

impl Evaluator {
    pub fn new(gpu: LazyGpu, host: Arc<dyn AssetHost>) -> Self {
        Self {
            nodes: Nodes::default(),
            assets: Assets::new(host),
            gpu,
            stateful: StatefulChildren::default(),
            held: None,
            revision: 0,
            pass: 0,
            pressure: Default::default(),
            is_profiling: false,
        }
    }

    /// The output's value, for the graph and the asset files as they are now.
    ///
    /// It is pending while a file loads; repeat it after [`AssetHost::wake`]. It moves no state.
    pub fn pull(&mut self, world: World, target: &Target, view: &View) -> Poll<Data> {
        self.refresh_assets();

        let mut answer = std::task::ready!(self.evaluate(world, target, view, Depth::Result));
        if self.make_room() {
            answer = std::task::ready!(self.evaluate(world, target, view, Depth::Result));
            self.note_shortage();
        }
        self.assets.forget_unused();
        Poll::Ready(answer.data)
    }

    pub(crate) fn evaluate(
        &mut self,
        world: World,
        target: &Target,
        view: &View,
        depth: Depth,
    ) -> Poll<Answer> {
        let Some(node) = self.nodes.reach(world.document, target.root, &target.path) else {
            return Poll::Ready(Answer::default());
        };
        let scope = Scope {
            time: view.moment.bars,
            playback_time: view.moment.bars,
            resolution: view.resolution,
            draw: Arc::new(view.draw.clone()),
            variables: Arc::default(),
            memory_stamp: view.moment.memory.stamp(),
        };
        self.pass += 1;
        pass::Pass::new(self, world, &view.moment.memory).run(node, target.output, scope, depth)
    }

    /// Dirties what read a file that has since changed, and says whether anything did. Every pull does this too.
    pub fn refresh_assets(&mut self) -> bool {
        let readers = self.assets.forget_changed();
        let any = !readers.is_empty();
        self.dirty(readers, None);
        any
    }

    /// While on, each operator waits for its GPU work, so that its reported time includes it.
    pub fn set_profiling(&mut self, is_profiling: bool) {
        self.is_profiling = is_profiling;
    }
}
