//! Walks along wires, without recursion.

use rustc_hash::FxHashSet;

use crate::{ChildId, Symbol};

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

impl Symbol {
    /// The children wired directly into a child, once per wire.
    pub(crate) fn feeders(&self, child: ChildId) -> impl Iterator<Item = ChildId> {
        self.wires_into(child).map(|wire| wire.source.child).filter(|id| *id != ChildId::PARENT)
    }

    /// Whether a wire from `source` to `target` would close a loop.
    ///
    /// It searches from both ends in step and stops when either runs out, so extending a chain is cheap at both ends.
    pub fn would_cycle(&self, source: ChildId, target: ChildId) -> bool {
        if source == ChildId::PARENT || target == ChildId::PARENT {
            return false;
        }
        let fed =
            |id| self.consumers(id).map(|target| target.child).filter(|id| *id != ChildId::PARENT);
        let mut both = Search::new(source, |id| self.feeders(id)).zip(Search::new(target, fed));
        source == target
            || both.any(|(upstream, downstream)| upstream == target || downstream == source)
    }

    /// These children and all that feed them, directly or not, each once.
    pub fn upstream(&self, children: &[ChildId]) -> Vec<ChildId> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<ChildId> =
            children.iter().copied().filter(|id| seen.insert(*id)).collect();
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            found.extend(self.feeders(id).filter(|id| seen.insert(*id)));
            next += 1;
        }
        found
    }
}
