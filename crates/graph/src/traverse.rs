//! Walks along wires, without recursion.

use rustc_hash::FxHashSet;

use crate::{ChildId, Symbol};

impl Symbol {
    /// The children wired directly into a child, once per wire.
    pub(crate) fn feeders(&self, child: ChildId) -> impl Iterator<Item = ChildId> {
        self.wires_into(child).map(|wire| wire.source.child).filter(|id| *id != ChildId::PARENT)
    }

    /// The children that a child is wired directly into, once per slot.
    pub(crate) fn fed(&self, child: ChildId) -> impl Iterator<Item = ChildId> {
        self.consumers(child).map(|target| target.child).filter(|id| *id != ChildId::PARENT)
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
