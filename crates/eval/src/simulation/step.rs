//! Moving state on: by a frame, or by a trigger.

use std::task::{Poll, ready};

use tiller_graph::{ChildId, SlotId, SymbolId};

use super::{Moment, Stage, Writes};
use crate::evaluator::{Depth, Held, NodeId};
use crate::{Evaluator, View, World};

impl Evaluator {
    /// Whether anything on the stage remembers frames. If nothing does, steps and seeks are free.
    pub fn has_state(&mut self, world: World, stage: &Stage) -> bool {
        !self.stateful.ends(world, stage.root).is_empty()
    }

    /// Ends the frame at `moment`, and gives the moment at `next_bars` that follows it.
    ///
    /// With the same time again it only latches the inputs as they are, which is how a flank between frames is kept.
    /// It is pending while a file loads, and has then changed nothing.
    pub fn step(
        &mut self,
        world: World,
        stage: &Stage,
        moment: &Moment,
        next_bars: f64,
    ) -> Poll<Moment> {
        let ends = self.stateful.ends(world, stage.root);
        if ends.is_empty() {
            return Poll::Ready(Moment::without_history(next_bars));
        }
        let view = View { moment, resolution: stage.resolution, draw: Default::default() };
        let mut writes = Vec::new();
        // The shown output goes last, so that where an operator is pulled under two contexts, the visible one counts.
        for target in ends.iter().chain(&stage.shown) {
            writes.extend(ready!(self.evaluate(world, target, &view, Depth::State)).trace.writes);
        }
        let writes = Writes::join(writes, Vec::new());
        let memory =
            moment.memory.after(writes.as_ref(), |key| self.nodes.get(NodeId(key.0)).is_some());
        Poll::Ready(Moment { bars: next_bars, memory })
    }

    /// Gives the moment after a bool input went false and then true, with no time passing. The document is unchanged.
    /// An operator that loads files reads them again.
    pub fn pulse(
        &mut self,
        world: World,
        stage: &Stage,
        moment: &Moment,
        (symbol, child, input): (SymbolId, ChildId, SlotId),
        command: Option<u64>,
    ) -> Poll<Moment> {
        // The graph is as it was afterwards, so checkpoints stay good.
        let revision = self.revision;
        let mut hold = |value, moment: &Moment| {
            self.held = Some(Held { symbol, child, input, value });
            self.dirty_child(symbol, child, command);
            self.step(world, stage, moment, moment.bars)
        };
        let pulsed = match hold(false, moment) {
            Poll::Ready(lowered) => hold(true, &lowered),
            Poll::Pending => Poll::Pending,
        };
        self.held = None;
        let uses = self.dirty_child(symbol, child, command);
        self.revision = revision;
        if pulsed.is_ready() {
            uses.into_iter().for_each(|node| self.assets.renew_read_by(node));
        }
        pulsed
    }
}
