//! Copying, pasting and duplicating.

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::children::check_position;
use super::names::{Numbering, check_name};
use super::{Outcome, Transaction, WireIndex};
use crate::{Child, ChildId, GraphError, Source, Symbol, SymbolId, Target, Wire, layout};

/// Some children and the wires into them, as on a clipboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fragment {
    pub children: Vec<Child>,
    pub wires: Vec<Wire>,
}

impl Fragment {
    fn check(&self) -> Outcome {
        let mut ids = FxHashSet::default();
        for Child { id, name, .. } in &self.children {
            name.as_deref().map_or(Ok(()), check_name)?;
            if *id == ChildId::PARENT || !ids.insert(*id) {
                let problem = format!("the id {id} is repeated, or stands for the graph itself");
                return Err(GraphError::Invalid(problem));
            }
        }
        match self.wires.iter().map(|wire| wire.target.child).find(|id| !ids.contains(id)) {
            Some(id) => Err(GraphError::Invalid(format!(
                "a wire ends at {id}, which is not among the operators"
            ))),
            None => Ok(()),
        }
    }
}

impl Symbol {
    /// Copies these children, each once, with the wires into them.
    pub fn copy(&self, ids: &[ChildId]) -> Result<Fragment, GraphError> {
        let mut seen = FxHashSet::default();
        let distinct = ids.iter().filter(|id| seen.insert(**id));
        let children =
            distinct.map(|id| self.require_child(*id).cloned()).collect::<Result<Vec<_>, _>>()?;
        let wires = children.iter().flat_map(|child| self.wires_into(child.id)).collect();
        Ok(Fragment { children, wires })
    }
}

impl Transaction<'_> {
    /// Copies children within their graph. The copies are wired among themselves and fed as the originals are.
    /// They stand at `offset` from the originals, or else where they overlap nothing. Returns their ids in order.
    pub fn duplicate(
        &mut self,
        symbol: SymbolId,
        children: &[ChildId],
        offset: Option<Vec2>,
    ) -> Outcome<Vec<ChildId>> {
        let fragment = self.document.require_symbol(symbol)?.copy(children)?;
        let corner = offset.map(|offset| layout::top_left(&fragment.children) + offset);
        self.insert_copies(symbol, &fragment, corner, true)
    }

    /// Adds copies of a fragment's children and the wires among them, with their top left corner at `corner`, or
    /// else where they overlap nothing. A name that is taken gets a number. Returns the new ids in order.
    ///
    /// A fragment can come from anywhere, so its names and wires are checked as those of any edit are.
    pub fn paste(
        &mut self,
        symbol: SymbolId,
        fragment: &Fragment,
        corner: Option<Vec2>,
    ) -> Outcome<Vec<ChildId>> {
        fragment.check()?;
        let copies = self.insert_copies(symbol, fragment, corner, false)?;
        let graph = self.document.require_symbol(symbol)?;
        for &child in &copies {
            for (slot, sources) in graph.wired_inputs(child) {
                for (index, &source) in sources.iter().enumerate() {
                    let wire = Wire { source, target: Target { child, slot } };
                    match self.check_wire(symbol, wire, WireIndex::At(index)) {
                        // Placeholders and lost slots keep their wires.
                        Err(GraphError::NotFound(_)) => {}
                        outcome => outcome?,
                    }
                }
            }
        }
        Ok(copies)
    }

    fn insert_copies(
        &mut self,
        symbol: SymbolId,
        fragment: &Fragment,
        corner: Option<Vec2>,
        keep_feeds: bool,
    ) -> Outcome<Vec<ChildId>> {
        let corner = corner.unwrap_or(self.document.require_symbol(symbol)?.free_position());
        let old_corner = layout::top_left(&fragment.children);
        let mut copies = Vec::with_capacity(fragment.children.len());
        let mut names = Numbering::default();
        for original in &fragment.children {
            let graph = self.document.require_symbol(symbol)?;
            let is_taken = |name: &str| graph.children_named(name).next().is_some();
            let name = original.name.as_deref().map(|name| names.next(name, is_taken));
            let position = check_position(corner + (original.position - old_corner))?;
            copies.push(self.insert(
                symbol,
                Child { id: ChildId::random(), name, position, ..original.clone() },
            )?);
        }
        let copy_of: FxHashMap<_, _> =
            fragment.children.iter().map(|child| child.id).zip(&copies).collect();
        for Wire { source, target } in &fragment.wires {
            let from = copy_of.get(&source.child).copied().or(keep_feeds.then_some(&source.child));
            if let (Some(&from), Some(&&to)) = (from, copy_of.get(&target.child)) {
                let wire = Wire {
                    source: Source { child: from, ..*source },
                    target: Target { child: to, ..*target },
                };
                self.link(symbol, wire, WireIndex::Last)?;
            }
        }
        Ok(copies)
    }
}
