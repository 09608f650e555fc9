//! When GPU memory runs short, cached results give way to what is being looked at.

use rustc_hash::FxHashSet;
use tiller_render::{Gpu, limits::GPU_BYTES};

use super::{Evaluator, NodeId};

/// Past this, room is made for what is allocated outside the graph, such as a screenshot.
const CROWDED_BYTES: u64 = GPU_BYTES / 4 * 3;

#[derive(Default)]
pub(super) struct Pressure {
    /// The operators that failed for lack of memory.
    starved: FxHashSet<NodeId>,
    /// The bytes in use when they failed although room had been made.
    shortage: Option<u64>,
}

impl Pressure {
    pub fn note_failure(&mut self, node: NodeId) {
        self.starved.insert(node);
        self.shortage = None;
    }
}

impl Evaluator {
    fn bytes_in_use(&self) -> u64 {
        self.gpu.ready().map_or(0, |gpu| gpu.resources().bytes)
    }

    /// Frees what the last pass did not need, if memory is short. Returns whether that pass is worth repeating.
    pub(super) fn make_room(&mut self) -> bool {
        let bytes = self.bytes_in_use();
        let is_worth_repeating =
            !self.pressure.starved.is_empty() && self.pressure.shortage != Some(bytes);
        if is_worth_repeating || bytes > CROWDED_BYTES {
            self.nodes.keep_only_results_of(self.pass);
        }
        if is_worth_repeating {
            self.gpu.ready().into_iter().for_each(Gpu::trim);
            self.retry();
        }
        is_worth_repeating
    }

    pub(super) fn note_shortage(&mut self) {
        self.pressure.shortage = (!self.pressure.starved.is_empty()).then(|| self.bytes_in_use());
    }

    fn retry(&mut self) {
        let starved: Vec<_> = std::mem::take(&mut self.pressure).starved.into_iter().collect();
        starved.iter().for_each(|node| self.assets.renew_read_by(*node));
        self.dirty(starved, None);
    }
}
