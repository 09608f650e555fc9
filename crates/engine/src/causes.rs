//! Which command last changed each input.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tiller_graph::{Change, ChildId, Edit, SlotId, SymbolId};

/// An input, or with `None` the child itself and its switches.
type Part = Option<SlotId>;
/// The last command for each part of one child.
type Commands = SmallVec<(Part, u64), 1>;

#[derive(Clone, Default)]
pub(crate) struct Causes(FxHashMap<(SymbolId, ChildId), Commands>);

impl Causes {
    pub fn note(&mut self, edits: &[Edit], command: u64) {
        for edit in edits {
            let (symbol, child, part) = match edit {
                Edit::AddChild(symbol, child) => (*symbol, child.id, None),
                Edit::Change(
                    symbol,
                    child,
                    Change::Bypassed(_) | Change::Disabled(_) | Change::Clip(_),
                ) => (*symbol, *child, None),
                Edit::Change(
                    symbol,
                    child,
                    Change::Value(slot, _) | Change::Animation(slot, _) | Change::Key { slot, .. },
                ) => (*symbol, *child, Some(*slot)),
                Edit::Connect(symbol, tiller_graph::Wire { target, .. }, _)
                | Edit::Disconnect(symbol, target, _) => (*symbol, target.child, Some(target.slot)),
                Edit::RemoveChild(symbol, child) => {
                    self.0.remove(&(*symbol, *child));
                    continue;
                }
                _ => continue,
            };
            let parts = self.0.entry((symbol, child)).or_default();
            parts.retain(|noted| noted.0 != part);
            parts.push((part, command));
        }
    }

    /// The children that `command` was the last to change in some part.
    pub fn changed_by(&self, command: u64) -> impl Iterator<Item = (SymbolId, ChildId)> {
        let has_part = move |parts: &Commands| parts.iter().any(|noted| noted.1 == command);
        self.0.iter().filter(move |(_, parts)| has_part(parts)).map(|(child, _)| *child)
    }

    /// The command that last changed the input, or if none has, the one that added or switched the child.
    pub fn last(&self, symbol: SymbolId, child: ChildId, input: Option<SlotId>) -> Option<u64> {
        let parts = self.0.get(&(symbol, child))?;
        let find = |part: Part| parts.iter().find(|noted| noted.0 == part).map(|noted| noted.1);
        find(input).or_else(|| find(None))
    }
}
