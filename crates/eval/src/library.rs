//! The operators that are made of code.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use tiller_graph::{Catalog, Signature, SymbolId, spelling};

use crate::operator::Native;
use crate::{Definition, Ids, Operator, Status};

type Define = Box<dyn FnOnce() -> Arc<dyn Definition> + Send>;

struct Entry {
    name: Box<str>,
    /// Made on first use, so that start-up pays for no operator.
    definition: LazyLock<Arc<dyn Definition>, Define>,
}

/// Operator definitions by id. Clones share them.
#[derive(Clone, Default)]
pub struct Library {
    entries: FxHashMap<SymbolId, Arc<Entry>>,
    by_folded_name: FxHashMap<String, Vec<SymbolId>>,
    /// Operators that have a file, and why it does not compile.
    failures: FxHashMap<SymbolId, Status>,
}

impl Library {
    /// Adds a built-in operator that is written in Rust.
    pub fn add<T: Operator>(&mut self, category: &'static str) -> &mut Self {
        let ids = Ids::built_in(T::NAME);
        self.add_deferred(ids.symbol, T::NAME, move || Arc::new(Native::<T>::new(ids, category)))
    }

    /// Adds an operator that is defined when it is first needed, in place of any with that id.
    pub fn add_deferred(
        &mut self,
        id: SymbolId,
        name: &str,
        define: impl FnOnce() -> Arc<dyn Definition> + Send + 'static,
    ) -> &mut Self {
        self.remove(id);
        self.by_folded_name.entry(spelling::fold(name)).or_default().push(id);
        self.entries.insert(
            id,
            Arc::new(Entry { name: name.into(), definition: LazyLock::new(Box::new(define)) }),
        );
        self
    }

    /// Adds an operator, in place of any with its id. Follow it with `Evaluator::invalidate_operator`.
    pub fn insert(&mut self, definition: Arc<dyn Definition>) -> &mut Self {
        let (id, name) = (definition.signature().id, definition.signature().name.clone());
        self.add_deferred(id, &name, move || definition)
    }

    /// Takes an operator away. Follow it with `Evaluator::invalidate_operator`.
    pub fn remove(&mut self, id: SymbolId) {
        let entry = self.entries.remove(&id);
        if let Some(ids) =
            entry.and_then(|entry| self.by_folded_name.get_mut(&spelling::fold(&entry.name)))
        {
            ids.retain(|other| *other != id);
        }
    }

    /// Replaces the list of operators that do not compile.
    pub fn set_failures(&mut self, failures: impl IntoIterator<Item = (SymbolId, Status)>) {
        self.failures = failures.into_iter().collect();
    }

    /// Why an operator's file does not compile. Without an earlier version, the operator is absent.
    pub fn failure(&self, id: SymbolId) -> Option<&Status> {
        self.failures.get(&id)
    }

    pub fn get(&self, id: SymbolId) -> Option<&Arc<dyn Definition>> {
        self.entries.get(&id).map(|entry| &*entry.definition)
    }

    /// The operators with this name, in any case.
    pub fn named(&self, name: &str) -> &[SymbolId] {
        self.by_folded_name.get(&spelling::fold(name)).map_or(&[], Vec::as_slice)
    }

    /// Every operator's signature, sorted by name.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        let mut names: Vec<_> = self.names().collect();
        names.sort_unstable();
        names.into_iter().filter_map(|(_, id)| self.signature(id))
    }
}

impl Catalog for Library {
    fn signature(&self, id: SymbolId) -> Option<&Signature> {
        self.get(id).map(|definition| definition.signature())
    }

    fn names(&self) -> Box<dyn Iterator<Item = (&str, SymbolId)> + '_> {
        Box::new(self.entries.iter().map(|(id, entry)| (&*entry.name, *id)))
    }

    fn ids_named(&self, name: &str) -> Vec<SymbolId> {
        self.named(name).to_vec()
    }

    fn tixl_slot_name(&self, operator: SymbolId, slot: tiller_graph::SlotId) -> Option<&str> {
        let ids = crate::Ids::built_in(&self.entries.get(&operator)?.name);
        ids.tixl_inputs()
            .chain(ids.tixl_outputs())
            .find(|(_, id)| *id == slot)
            .map(|(name, _)| name)
    }
}
