//! Adding, deleting, moving and flagging children.

use glam::Vec2;
use indexmap::IndexSet;

use super::names::check_name;
use super::{Outcome, Transaction, no_operator};
use crate::canvas::MAX_COORDINATE;
use crate::{Change, Child, ChildId, Edit, GraphError, SymbolId, Target, TimeClip, layout};

impl Transaction<'_> {
    /// Adds a use of `operator`. Without a position it goes where it overlaps nothing.
    pub fn add(
        &mut self,
        symbol: SymbolId,
        operator: SymbolId,
        position: Option<Vec2>,
    ) -> Outcome<ChildId> {
        if let Some(signature) = self.catalog.signature(operator) {
            self.document.remember(operator, &signature.name);
        } else if self.document.symbol(operator).is_none() {
            return Err(no_operator(operator));
        }
        let position = match position {
            Some(position) => check_position(position)?,
            None => self.document.require_symbol(symbol)?.free_position(),
        };
        self.insert(symbol, Child { position, ..Child::new(ChildId::random(), operator) })
    }

    /// Adds a prepared child after its siblings.
    pub(super) fn insert(&mut self, symbol: SymbolId, child: Child) -> Outcome<ChildId> {
        let (id, order) = (child.id, self.document.require_symbol(symbol)?.next_order());
        self.apply(Edit::AddChild(symbol, Box::new(Child { order, ..child })))?;
        Ok(id)
    }

    /// Deletes a child and its wires.
    pub fn delete(&mut self, symbol: SymbolId, child: ChildId) -> Outcome {
        self.child(symbol, child)?;
        let graph = self.document.require_symbol(symbol)?;
        let inputs: Vec<Target> =
            graph.wired_inputs(child).map(|(slot, _)| Target { child, slot }).collect();
        for target in inputs {
            self.disconnect_where(symbol, target, |_| true)?;
        }
        self.disconnect_consumers(symbol, child, |_| true)?;
        self.apply(Edit::RemoveChild(symbol, child))
    }

    /// Moves a child on the canvas.
    pub fn move_to(&mut self, symbol: SymbolId, child: ChildId, position: Vec2) -> Outcome {
        self.change(symbol, child, Change::Position(check_position(position)?))
    }

    /// Gives a child a custom name. An empty one removes it.
    pub fn rename(&mut self, symbol: SymbolId, child: ChildId, name: &str) -> Outcome {
        let name =
            (!name.is_empty()).then(|| check_name(name).map(|()| name.to_owned())).transpose()?;
        self.change(symbol, child, Change::Name(name))
    }

    /// Passes a child's first input straight to its first output, or stops doing so.
    pub fn set_bypassed(&mut self, symbol: SymbolId, child: ChildId, bypassed: bool) -> Outcome {
        let signature = self.signature_of(symbol, child)?;
        if !signature.can_bypass() && !self.child(symbol, child)?.bypassed {
            return Err(GraphError::NotBypassable(format!(
                "{} cannot be bypassed: its first input and first output must be the same kind of command, texture, \
                 points, mesh, field, float, 2D or 3D vector or string",
                signature.name
            )));
        }
        self.change(symbol, child, Change::Bypassed(bypassed))
    }

    /// Stops a child from running, or lets it run again.
    pub fn set_disabled(&mut self, symbol: SymbolId, child: ChildId, disabled: bool) -> Outcome {
        self.change(symbol, child, Change::Disabled(disabled))
    }

    /// Sets or clears the time clip of a child that has a time-clip output.
    pub fn set_clip(
        &mut self,
        symbol: SymbolId,
        child: ChildId,
        clip: Option<TimeClip>,
    ) -> Outcome {
        if let Some(clip) = clip {
            let signature = self.signature_of(symbol, child)?;
            if !signature.outputs.iter().any(|output| output.time_clip)
                && self.child(symbol, child)?.clip.is_none()
            {
                return Err(GraphError::Invalid(format!("{} is not a time clip", signature.name)));
            }
            let is_finite = [clip.start, clip.end, clip.source_start, clip.source_end]
                .iter()
                .all(|it| it.is_finite());
            if !is_finite || clip.end <= clip.start {
                return Err(GraphError::Invalid(
                    "a clip's times must be finite, and its end after its start".into(),
                ));
            }
        }
        self.change(symbol, child, Change::Clip(clip))
    }

    /// Arranges these children, or all, in columns along the flow of data. Returns how many moved.
    pub fn layout(&mut self, symbol: SymbolId, children: Option<&[ChildId]>) -> Outcome<usize> {
        let graph = self.document.require_symbol(symbol)?;
        let children: Vec<&Child> = match children {
            Some(ids) => self.distinct(symbol, ids)?,
            None => graph.children().collect(),
        };
        let mut moves = layout::arrange(self.document, self.catalog, graph, &children);
        moves.retain(|(id, position)| {
            graph.child(*id).is_some_and(|child| child.position != *position)
        });
        moves
            .iter()
            .try_for_each(|(id, position)| self.change(symbol, *id, Change::Position(*position)))?;
        Ok(moves.len())
    }

    /// The children with these ids, each once.
    pub(super) fn distinct(&self, symbol: SymbolId, ids: &[ChildId]) -> Outcome<Vec<&Child>> {
        ids.iter().collect::<IndexSet<_>>().into_iter().map(|id| self.child(symbol, *id)).collect()
    }
}

pub(super) fn check_position(position: Vec2) -> Outcome<Vec2> {
    if position.is_finite() && position.abs().max_element() <= MAX_COORDINATE {
        return Ok(position);
    }
    Err(GraphError::Invalid(format!(
        "posX and posY must be within {MAX_COORDINATE} of 0, not {position}"
    )))
}
