//! The primitive edits: the only way in which a document changes.

use std::collections::BTreeMap;
use std::mem::{discriminant, replace};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::document::no_graph;
use crate::{
    Animation, Child, ChildId, Document, GraphError, Key, Signature, SlotId, Symbol, SymbolId,
};
use crate::{Target, TimeClip, Touched, Value, Wire};

/// One change to a document. Recovery journals store these, so their serialised form is a file format.
///
/// An edit keeps the document's structure whole and free of cycles, but does not check types:
/// a [`Transaction`](crate::Transaction) does that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Adds an empty graph.
    AddSymbol(Box<Signature>),
    /// Removes an empty graph other than the root.
    RemoveSymbol(SymbolId),
    /// Replaces a graph's name and own slots.
    SetSignature(Box<Signature>),
    AddChild(SymbolId, Box<Child>),
    /// Removes a child that has no wires.
    RemoveChild(SymbolId, ChildId),
    Change(SymbolId, ChildId, Change),
    /// Inserts a wire at this index among those into its target.
    Connect(SymbolId, Wire, usize),
    /// Removes the wire at this index among those into the target.
    Disconnect(SymbolId, Target, usize),
    SetBpm(f64),
}

/// A new state for one part of a child.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Name(Option<String>),
    Position(Vec2),
    Bypassed(bool),
    Disabled(bool),
    Clip(Option<TimeClip>),
    Value(SlotId, Option<Value>),
    Animation(SlotId, Option<Animation>),
    Key { slot: SlotId, component: usize, time: f64, key: Option<Box<Key>> },
}

impl Edit {
    /// Whether both edits overwrite the same thing, so that the later hides the earlier.
    pub(crate) fn overwrites_same(&self, other: &Edit) -> bool {
        let part = |change: &Change| match change {
            Change::Value(slot, _) | Change::Animation(slot, _) => {
                (discriminant(change), Some(*slot), None)
            }
            Change::Key { slot, component, time, .. } => {
                (discriminant(change), Some(*slot), Some((*component, *time)))
            }
            _ => (discriminant(change), None, None),
        };
        match (self, other) {
            (Edit::Change(a, b, c), Edit::Change(x, y, z)) => (a, b, part(c)) == (x, y, part(z)),
            (Edit::SetBpm(_), Edit::SetBpm(_)) => true,
            _ => false,
        }
    }

    fn touches(&self) -> Option<Touched> {
        let at = |symbol: &SymbolId, child: ChildId| match child {
            ChildId::PARENT => Touched::Symbol(*symbol),
            _ => Touched::Child { symbol: *symbol, child },
        };
        Some(match self {
            Edit::Change(_, _, Change::Name(_) | Change::Position(_)) => return None,
            Edit::AddSymbol(signature) | Edit::SetSignature(signature) => {
                Touched::Symbol(signature.id)
            }
            Edit::RemoveSymbol(symbol) => Touched::Symbol(*symbol),
            Edit::AddChild(symbol, child) => at(symbol, child.id),
            Edit::RemoveChild(symbol, child) | Edit::Change(symbol, child, _) => at(symbol, *child),
            Edit::Connect(symbol, Wire { target, .. }, _) | Edit::Disconnect(symbol, target, _) => {
                at(symbol, target.child)
            }
            Edit::SetBpm(_) => Touched::Tempo,
        })
    }
}

impl Document {
    /// Applies an edit and returns the one that undoes it. A refused edit changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<Edit, GraphError> {
        let touched = edit.touches();
        let inverse = self.perform(edit)?;
        if touched != self.touched.last().copied() {
            self.touched.extend(touched);
        }
        Ok(inverse)
    }

    /// Applies all of the edits or none. Returns their inverses, in the order in which to apply them.
    pub fn apply_all(
        &mut self,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Result<Vec<Edit>, GraphError> {
        let mut inverses = Vec::new();
        for edit in edits {
            match self.apply(edit) {
                Ok(inverse) => inverses.push(inverse),
                Err(error) => {
                    self.roll_back(inverses);
                    return Err(error);
                }
            }
        }
        inverses.reverse();
        Ok(inverses)
    }

    /// Takes back the latest edits, given their inverses, oldest first.
    pub(crate) fn roll_back(&mut self, inverses: Vec<Edit>) {
        for inverse in inverses.into_iter().rev() {
            let restored = self.apply(inverse);
            debug_assert!(restored.is_ok(), "an inverse always applies");
        }
    }

    fn perform(&mut self, edit: Edit) -> Result<Edit, GraphError> {
        let refuse = |why: String| Err(GraphError::Invalid(why));
        Ok(match edit {
            Edit::AddSymbol(signature) => {
                let id = signature.id;
                if self.symbols.contains_key(&id) {
                    return refuse(format!("the symbol id {id} is already used"));
                }
                self.symbols.insert(id, Symbol::new(*signature));
                Edit::RemoveSymbol(id)
            }
            Edit::RemoveSymbol(id) => {
                if id == self.root() || !self.require_symbol(id)?.is_empty() {
                    return refuse(format!("the symbol {id} is the root or is not empty"));
                }
                let removed = self.symbols.shift_remove(&id).ok_or_else(|| no_graph(id))?;
                Edit::AddSymbol(Box::new(removed.signature))
            }
            Edit::SetSignature(signature) => Edit::SetSignature(Box::new(replace(
                &mut self.graph(signature.id)?.signature,
                *signature,
            ))),
            Edit::AddChild(symbol, child) => {
                let id = child.id;
                if self.contains(child.symbol, symbol) {
                    let outer = &self.require_symbol(symbol)?.signature.name;
                    let added = &self.require_symbol(child.symbol)?.signature.name;
                    let why = format!("adding {added} would make {outer} contain itself");
                    return Err(GraphError::Cycle(why));
                }
                self.graph(symbol)?.insert(*child)?;
                Edit::RemoveChild(symbol, id)
            }
            Edit::RemoveChild(symbol, id) => {
                Edit::AddChild(symbol, Box::new(self.graph(symbol)?.remove(id)?))
            }
            Edit::Change(symbol, id, change) => {
                Edit::Change(symbol, id, change.apply(self.graph(symbol)?, id)?)
            }
            Edit::Connect(symbol, wire, index) => {
                self.graph(symbol)?.insert_wire(wire, index)?;
                Edit::Disconnect(symbol, wire.target, index)
            }
            Edit::Disconnect(symbol, target, index) => {
                let source = self.graph(symbol)?.remove_wire(target, index)?;
                Edit::Connect(symbol, Wire { source, target }, index)
            }
            Edit::SetBpm(bpm) if (1.0..=1000.0).contains(&bpm) => {
                Edit::SetBpm(replace(&mut self.bpm, bpm))
            }
            Edit::SetBpm(bpm) => return refuse(format!("bpm must be from 1 to 1000, not {bpm}")),
        })
    }

    fn graph(&mut self, id: SymbolId) -> Result<&mut Symbol, GraphError> {
        self.symbols.get_mut(&id).ok_or_else(|| no_graph(id))
    }
}

impl Change {
    fn apply(self, graph: &mut Symbol, id: ChildId) -> Result<Change, GraphError> {
        Ok(match self {
            Change::Name(name) => Change::Name(graph.rename(id, name)?),
            Change::Position(position) => Change::Position(graph.place(id, position)?),
            Change::Bypassed(on) => {
                Change::Bypassed(replace(&mut graph.child_mut(id)?.bypassed, on))
            }
            Change::Disabled(on) => {
                Change::Disabled(replace(&mut graph.child_mut(id)?.disabled, on))
            }
            Change::Clip(clip) => Change::Clip(replace(&mut graph.child_mut(id)?.clip, clip)),
            Change::Value(slot, value) => {
                Change::Value(slot, swap(&mut graph.child_mut(id)?.values, slot, value))
            }
            Change::Animation(slot, curves) => {
                Change::Animation(slot, swap(&mut graph.child_mut(id)?.animations, slot, curves))
            }
            Change::Key { slot, component, time, key } => {
                let curve = graph
                    .child_mut(id)?
                    .animations
                    .get_mut(&slot)
                    .and_then(|animation| animation.curves.get_mut(component));
                let curve = curve.ok_or_else(|| {
                    GraphError::NotFound(format!("the input {slot} has no keyframes"))
                })?;
                Change::Key {
                    slot,
                    component,
                    time,
                    key: curve.set_key(time, key.map(|key| *key)).map(Box::new),
                }
            }
        })
    }
}

fn swap<T>(slots: &mut BTreeMap<SlotId, T>, slot: SlotId, new: Option<T>) -> Option<T> {
    match new {
        Some(new) => slots.insert(slot, new),
        None => slots.remove(&slot),
    }
}
