//! Identities for operators and their slots, so that no declaration spells out a GUID.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use tiller_graph::{SlotId, SymbolId};

/// Each operator's line after its `Name=`.
static TIXL: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let operators = include_str!("tixl_ids.txt").lines().filter(|line| !line.starts_with('#'));
    operators.filter_map(|line| line.split_once('=')).collect()
});

/// TiXL's inputs that steer only its caches, its log or the look of its canvas.
const HOUSEKEEPING: [&str; 9] = [
    "CacheResources",
    "ColorInGraph",
    "EnableProfiling",
    "ForceColorUpdate",
    "LogLevel",
    "LogUpdates",
    "OptimizeInvalidation",
    "UpdateLive",
    "UseGPUCaching",
];

/// The ids of one operator and its slots.
#[derive(Clone, Copy)]
pub struct Ids {
    pub symbol: SymbolId,
    tixl_slots: &'static str,
}

impl Ids {
    /// The package of every built-in operator. TiXL calls its own the same.
    pub const BUILT_IN_PACKAGE: &str = "Lib";

    /// TiXL's ids where it has an operator or slot of that name, and ids derived from the names elsewhere.
    pub fn built_in(name: &str) -> Self {
        let known = TIXL.get(name).and_then(|line| line.split_once(' '));
        match known.and_then(|(id, slots)| Some((SymbolId::parse(id)?, slots))) {
            Some((symbol, tixl_slots)) => Self { symbol, tixl_slots },
            None => Self::user(&format!("{}.{name}", Self::BUILT_IN_PACKAGE)),
        }
    }

    /// Ids that depend on the names alone, so that they survive edits to the operator's file.
    pub fn user(name: &str) -> Self {
        Self { symbol: SymbolId::named(name), tixl_slots: "" }
    }

    pub fn input(&self, name: &str) -> SlotId {
        self.slot('<', name)
    }

    pub fn output(&self, name: &str) -> SlotId {
        self.slot('>', name)
    }

    /// The names and ids of the inputs that TiXL's operator has, including any that ours leaves out.
    pub fn tixl_inputs(&self) -> impl Iterator<Item = (&'static str, SlotId)> {
        self.tixl_slots('<')
    }

    /// Whether this is an input of TiXL's operator that no result needs, since ours are never stale.
    pub fn is_housekeeping(&self, input: SlotId) -> bool {
        self.tixl_inputs().any(|(name, id)| id == input && HOUSEKEEPING.contains(&name))
    }

    /// The names and ids of the outputs that TiXL's operator has.
    pub fn tixl_outputs(&self) -> impl Iterator<Item = (&'static str, SlotId)> {
        self.tixl_slots('>')
    }

    fn tixl_slots(&self, side: char) -> impl Iterator<Item = (&'static str, SlotId)> {
        self.tixl_slots.split(' ').filter_map(move |slot| {
            let (name, id) = slot.strip_prefix(side)?.split_once('=')?;
            Some((name, SlotId::parse(id)?))
        })
    }

    fn slot(&self, side: char, name: &str) -> SlotId {
        let known = self.tixl_slots(side).find(|(known, _)| *known == name);
        known.map_or_else(|| SlotId::named(name), |(_, id)| id)
    }
}
