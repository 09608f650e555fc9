//! A graph of children and wires, indexed so that no edit has to scan it.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use std::mem::replace;

use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use uuid::Uuid;

use crate::ranks::Ranks;
use crate::{
    Child, ChildId, GraphError, Signature, SlotId, SymbolId, canvas, canvas::Extent, spelling,
};

/// Where a wire starts: a child's output, or with [`ChildId::PARENT`] one of the symbol's own inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Source {
    pub child: ChildId,
    pub slot: SlotId,
}

/// Where a wire ends: a child's input, or with [`ChildId::PARENT`] one of the symbol's own outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Target {
    pub child: ChildId,
    pub slot: SlotId,
}

/// A connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wire {
    pub source: Source,
    pub target: Target,
}

/// The wired slots of one child, by id, each with its sources in order.
type Inputs = Vec<(SlotId, SmallVec<Source, 1>)>;

/// An operator that is made of other operators.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub signature: Signature,
    children: FxHashMap<ChildId, Child>,
    inputs: FxHashMap<ChildId, Inputs>,
    /// How many wires run from each child to each target.
    consumers: BTreeMap<(ChildId, Target), u32>,
    order: BTreeSet<(u32, ChildId)>,
    ids: BTreeSet<ChildId>,
    /// Custom names, folded.
    names: BTreeSet<(String, ChildId)>,
    /// How many children each operator has here.
    uses: BTreeMap<SymbolId, u32>,
    extent: Extent,
    pub(crate) ranks: Ranks,
}

impl Symbol {
    pub(crate) fn new(signature: Signature) -> Self {
        let (children, inputs, consumers, order, ids, names, uses, extent, ranks) =
            Default::default();
        Self { signature, children, inputs, consumers, order, ids, names, uses, extent, ranks }
    }

    /// The symbol's id.
    pub fn id(&self) -> SymbolId {
        self.signature.id
    }

    /// The child with this id.
    pub fn child(&self, id: ChildId) -> Option<&Child> {
        self.children.get(&id)
    }

    /// The children, in the order in which they were added.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Child> + ExactSizeIterator {
        self.order.iter().map(|(_, id)| &self.children[id])
    }

    /// The operators that the children are uses of, each with its count.
    pub fn uses(&self) -> impl Iterator<Item = (SymbolId, u32)> {
        self.uses.iter().map(|(id, count)| (*id, *count))
    }

    /// What is wired into a slot, in multi-input order.
    pub fn sources(&self, child: ChildId, slot: SlotId) -> &[Source] {
        self.wired_inputs(child).find(|wired| wired.0 == slot).map_or(&[], |wired| wired.1)
    }

    /// The slots of a child that have wires going in, with their sources.
    pub fn wired_inputs(&self, child: ChildId) -> impl Iterator<Item = (SlotId, &[Source])> {
        self.inputs
            .get(&child)
            .into_iter()
            .flatten()
            .map(|(slot, sources)| (*slot, sources.as_slice()))
    }

    /// The wires that end at a child.
    pub fn wires_into(&self, child: ChildId) -> impl Iterator<Item = Wire> {
        self.wired_inputs(child).flat_map(move |(slot, sources)| {
            sources.iter().map(move |&source| Wire { source, target: Target { child, slot } })
        })
    }

    /// Every wire. Those into one slot come in multi-input order.
    pub fn wires(&self) -> impl Iterator<Item = Wire> {
        self.order
            .iter()
            .map(|(_, id)| *id)
            .chain([ChildId::PARENT])
            .flat_map(|id| self.wires_into(id))
    }

    /// Those of `ids` that are children, each once and in the order of [`children`](Self::children).
    pub fn children_among(&self, ids: impl IntoIterator<Item = ChildId>) -> Vec<&Child> {
        let mut children: Vec<_> = ids.into_iter().filter_map(|id| self.child(id)).collect();
        children.sort_unstable_by_key(|child| (child.order, child.id));
        children.dedup_by_key(|child| child.id);
        children
    }

    /// The slots that any output of a child feeds, each once.
    pub fn consumers(&self, child: ChildId) -> impl Iterator<Item = Target> {
        let first = Target { child: ChildId::MIN, slot: SlotId(Uuid::nil()) };
        self.consumers
            .range((child, first)..)
            .take_while(move |(key, _)| key.0 == child)
            .map(|(key, _)| key.1)
    }

    /// The children with this custom name, in any case.
    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Child> {
        let key = spelling::fold(name);
        self.names
            .range((key.clone(), ChildId::MIN)..=(key, ChildId::MAX))
            .map(|(_, id)| &self.children[id])
    }

    /// The children, by id.
    pub fn children_by_id(&self) -> impl Iterator<Item = &Child> {
        self.ids.iter().map(|id| &self.children[id])
    }

    fn children_with_prefix(&self, prefix: &str) -> impl Iterator<Item = &Child> {
        let digits = prefix.replace('-', "");
        let bounds = ChildId::parse(&format!("{digits:0<32}"))
            .zip(ChildId::parse(&format!("{digits:f<32}")));
        let ids = bounds
            .filter(|_| digits.len() >= 8)
            .into_iter()
            .flat_map(|(low, high)| self.ids.range(low..=high));
        ids.map(|id| &self.children[id])
    }

    /// The child with this GUID, custom name, or start of a GUID (8 digits or more).
    /// A name in the right case wins over one in another.
    pub fn find_child(&self, text: &str) -> Result<&Child, GraphError> {
        if let Some(child) = ChildId::parse(text).and_then(|id| self.child(id)) {
            return Ok(child);
        }
        let mut found: SmallVec<&Child, 2> = self.children_named(text).collect();
        if found.iter().any(|child| child.name.as_deref() == Some(text)) {
            found.retain(|child| child.name.as_deref() == Some(text));
        }
        if found.is_empty() {
            found.extend(self.children_with_prefix(text));
        }
        let graph = &self.signature.name;
        match found[..] {
            [child] => Ok(child),
            [] if ChildId::parse(text).is_some() => Err(no_child(&self.signature, text)),
            [] => {
                let hint = spelling::hint(
                    text,
                    self.children().filter_map(|child| child.name.as_deref()).take(2000),
                );
                Err(GraphError::NotFound(format!("{}{hint}", no_child(&self.signature, text))))
            }
            _ => {
                let ids: Vec<String> =
                    found.iter().take(20).map(|child| child.id.to_string()).collect();
                let (count, ids) = (found.len(), ids.join(", "));
                Err(GraphError::Ambiguous(format!(
                    "{count} operators in {graph} answer to '{text}'; use an id: {ids}"
                )))
            }
        }
    }

    /// The child with this id, or the error that says it is not here.
    pub fn require_child(&self, id: ChildId) -> Result<&Child, GraphError> {
        self.child(id).ok_or_else(|| no_child(&self.signature, id))
    }

    /// The size of a child on the canvas.
    pub fn size_of(&self, child: ChildId) -> Vec2 {
        canvas::operator_size(self.inputs.get(&child).map_or(0, Vec::len))
    }

    /// A position at and below which nothing stands.
    pub fn free_position(&self) -> Vec2 {
        self.extent.free_position()
    }

    pub(crate) fn next_order(&self) -> u32 {
        self.order.last().map_or(0, |(order, _)| order.saturating_add(1))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.children.is_empty() && self.inputs.is_empty()
    }

    pub(crate) fn insert(&mut self, child: Child) -> Result<(), GraphError> {
        if child.id == ChildId::PARENT || self.children.contains_key(&child.id) {
            return Err(GraphError::Invalid(format!(
                "the id {} is already used in {}",
                child.id, self.signature.name
            )));
        }
        self.order.insert((child.order, child.id));
        self.ids.insert(child.id);
        self.names.extend(name_key(&child));
        self.extent.insert(child.id, child.position, self.size_of(child.id));
        *self.uses.entry(child.symbol).or_default() += 1;
        self.children.insert(child.id, child);
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: ChildId) -> Result<Child, GraphError> {
        if self.inputs.contains_key(&id) || self.consumers(id).next().is_some() {
            return Err(GraphError::Invalid(format!("the operator {id} still has wires")));
        }
        let child = self.children.remove(&id).ok_or_else(|| no_child(&self.signature, id))?;
        self.order.remove(&(child.order, id));
        self.ids.remove(&id);
        self.ranks.0.remove(&id);
        if let Some(key) = name_key(&child) {
            self.names.remove(&key);
        }
        self.extent.remove(id, child.position, self.size_of(id));
        count_down(&mut self.uses, child.symbol);
        Ok(child)
    }

    /// For the fields that no index covers: not the name, order or position.
    pub(crate) fn child_mut(&mut self, id: ChildId) -> Result<&mut Child, GraphError> {
        self.children.get_mut(&id).ok_or_else(|| no_child(&self.signature, id))
    }

    /// Returns the old name.
    pub(crate) fn rename(
        &mut self,
        id: ChildId,
        name: Option<String>,
    ) -> Result<Option<String>, GraphError> {
        if let Some(key) = name_key(self.require_child(id)?) {
            self.names.remove(&key);
        }
        let child = self.child_mut(id)?;
        let (old, key) = (replace(&mut child.name, name), name_key(child));
        self.names.extend(key);
        Ok(old)
    }

    /// Returns the old position.
    pub(crate) fn place(&mut self, id: ChildId, position: Vec2) -> Result<Vec2, GraphError> {
        let (old, size) = (replace(&mut self.child_mut(id)?.position, position), self.size_of(id));
        self.extent.remove(id, old, size);
        self.extent.insert(id, position, size);
        Ok(old)
    }

    pub(crate) fn insert_wire(
        &mut self,
        Wire { source, target }: Wire,
        index: usize,
    ) -> Result<(), GraphError> {
        for end in [source.child, target.child].into_iter().filter(|end| *end != ChildId::PARENT) {
            self.require_child(end)?;
        }
        let count = self.sources(target.child, target.slot).len();
        if index > count {
            let problem = format!(
                "multiInputIndex {index} is past the input's {count} wires; use 0 to {count}, or -1"
            );
            return Err(GraphError::Invalid(problem));
        }
        let ranks = self.ranks_for_wire(source.child, target.child);
        self.ranks
            .0
            .extend(ranks.ok_or_else(|| GraphError::Cycle("this wire closes a loop".into()))?);
        self.rewire(target, |sources| sources.insert(index, source));
        *self.consumers.entry((source.child, target)).or_default() += 1;
        Ok(())
    }

    pub(crate) fn remove_wire(
        &mut self,
        target: Target,
        index: usize,
    ) -> Result<Source, GraphError> {
        let count = self.sources(target.child, target.slot).len();
        if index >= count {
            return Err(GraphError::Invalid(format!(
                "multiInputIndex {index} names none of the input's {count} wires"
            )));
        }
        let source = self.rewire(target, |sources| sources.remove(index));
        count_down(&mut self.consumers, (source.child, target));
        Ok(source)
    }

    /// Changes a slot's sources, keeping no empty entries, so that equal graphs compare equal.
    fn rewire<R>(
        &mut self,
        target: Target,
        change: impl FnOnce(&mut SmallVec<Source, 1>) -> R,
    ) -> R {
        let old_size = self.size_of(target.child);
        let inputs = self.inputs.entry(target.child).or_default();
        let at = inputs.binary_search_by_key(&target.slot, |input| input.0).unwrap_or_else(|gap| {
            inputs.insert(gap, (target.slot, SmallVec::new()));
            gap
        });
        let result = change(&mut inputs[at].1);
        inputs.retain(|input| !input.1.is_empty());
        if inputs.is_empty() {
            self.inputs.remove(&target.child);
        }
        let size = self.size_of(target.child);
        if let Some(child) = self.children.get(&target.child).filter(|_| size != old_size) {
            self.extent.remove(child.id, child.position, old_size);
            self.extent.insert(child.id, child.position, size);
        }
        result
    }
}

fn no_child(graph: &Signature, wanted: impl std::fmt::Display) -> GraphError {
    GraphError::NotFound(format!("{} has no operator '{wanted}'", graph.name))
}

fn name_key(child: &Child) -> Option<(String, ChildId)> {
    child.name.as_ref().map(|name| (spelling::fold(name), child.id))
}

fn count_down<K: Ord>(counts: &mut BTreeMap<K, u32>, key: K) {
    if let Entry::Occupied(mut entry) = counts.entry(key) {
        *entry.get_mut() -= 1;
        if *entry.get() == 0 {
            entry.remove();
        }
    }
}
