//! Keeps loops out of a graph without searching it for every wire.
//!
//! Every wire runs from a lower rank to a higher one, so a new wire that does the same cannot close a loop.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{ChildId, Symbol};

/// The room left between ranks, for children that are wired in between later.
const GAP: i64 = 1 << 24;
/// A child with more wires than this on one side is not tried alone, as that would mean reading them all.
const FEW_WIRES: usize = 16;
const UP: i64 = 1;
const DOWN: i64 = -1;

/// Each child's rank; 0 if it has none. Ranks depend on the order of edits, so they take no part in comparing graphs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranks(pub FxHashMap<ChildId, i64>);

impl PartialEq for Ranks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Symbol {
    /// Whether a wire from `source` to `target` would close a loop.
    pub fn would_cycle(&self, source: ChildId, target: ChildId) -> bool {
        self.ranks_for_wire(source, target).is_none()
    }

    /// The ranks that have to change for a wire from `source` to `target`. `None` if it would close a loop.
    pub(crate) fn ranks_for_wire(
        &self,
        source: ChildId,
        target: ChildId,
    ) -> Option<Vec<(ChildId, i64)>> {
        let (low, high) = (self.rank(target), self.rank(source));
        if source == ChildId::PARENT || target == ChildId::PARENT || high < low {
            return Some(Vec::new());
        }
        if source == target {
            return None;
        }
        let raised = self.rank_between(high, UP, self.fed(target)).map(|rank| (target, rank));
        let lowered = || Some((source, self.rank_between(low, DOWN, self.feeders(source))?));
        if let Some(moved) = raised.or_else(lowered) {
            return Some(vec![moved]);
        }

        // Searching from both ends in step costs only as much as the smaller side, which then moves.
        let mut upstream = Search::new(source, |id| self.feeders(id));
        let mut downstream = Search::new(target, |id| self.fed(id));
        loop {
            match (upstream.next(), downstream.next()) {
                (None, _) => return Some(self.ranks_beyond(low, DOWN, upstream.seen)),
                (_, None) => return Some(self.ranks_beyond(high, UP, downstream.seen)),
                (Some(up), Some(down)) if up == target || down == source => return None,
                _ => {}
            }
        }
    }

    fn rank(&self, child: ChildId) -> i64 {
        self.ranks.0.get(&child).copied().unwrap_or(0)
    }

    /// A rank beyond `bound` in `direction`, yet short of all `neighbours`, if there is room for one.
    fn rank_between(
        &self,
        bound: i64,
        direction: i64,
        mut neighbours: impl Iterator<Item = ChildId>,
    ) -> Option<i64> {
        let distances = neighbours.by_ref().take(FEW_WIRES).map(|id| self.rank(id) - bound);
        let room = distances.map(|distance| distance * direction).fold(2 * GAP, i64::min);
        (room >= 2 && neighbours.next().is_none()).then_some(bound + room / 2 * direction)
    }

    /// Ranks that put `children` beyond `bound` in `direction`. They keep their order, and none moves the other way.
    fn ranks_beyond(
        &self,
        bound: i64,
        direction: i64,
        children: FxHashSet<ChildId>,
    ) -> Vec<(ChildId, i64)> {
        let mut by_distance: Vec<_> =
            children.into_iter().map(|id| ((self.rank(id) - bound) * direction, id)).collect();
        by_distance.sort_unstable();
        let placed = by_distance.into_iter().zip(1..);
        placed.map(|((old, id), place)| (id, bound + old.max(place * GAP) * direction)).collect()
    }
}

/// A depth-first search that advances one wire at a time.
struct Search<I, F> {
    neighbours: F,
    stack: Vec<I>,
    seen: FxHashSet<ChildId>,
}

impl<I: Iterator<Item = ChildId>, F: Fn(ChildId) -> I> Search<I, F> {
    fn new(start: ChildId, neighbours: F) -> Self {
        Self { stack: vec![neighbours(start)], neighbours, seen: FxHashSet::from_iter([start]) }
    }
}

impl<I: Iterator<Item = ChildId>, F: Fn(ChildId) -> I> Iterator for Search<I, F> {
    type Item = ChildId;

    /// The far end of the next wire, whether or not it was seen before.
    fn next(&mut self) -> Option<ChildId> {
        loop {
            if let Some(found) = self.stack.last_mut()?.next() {
                if self.seen.insert(found) {
                    self.stack.push((self.neighbours)(found));
                }
                return Some(found);
            }
            self.stack.pop();
        }
    }
}
