//! The shape of a project file. Raw values keep their place in the text, so that errors can give a line and column.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use tiller_graph::{ChildId, Choices, SlotId, SymbolId, TimeClip, Type, Usage};

/// What can be learnt of a file, of any version, without reading its graphs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Head {
    #[serde(default)]
    pub symbols: Vec<HeadSymbol>,
}

#[derive(Deserialize)]
pub(crate) struct HeadSymbol {
    #[serde(default)]
    name: String,
    id: Option<SymbolId>,
    pub package: Option<String>,
}

impl HeadSymbol {
    pub fn id(&self) -> SymbolId {
        symbol_id(self.id, &self.name)
    }
}

/// The id that a symbol states, or else the one that follows from its name.
pub(super) fn symbol_id(stated: Option<SymbolId>, name: &str) -> SymbolId {
    stated.unwrap_or_else(|| SymbolId::named(&format!("symbols/{name}")))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Version {
    pub format_version: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct File<'a> {
    pub format_version: u64,
    #[serde(default)]
    pub from_tixl: bool,
    #[serde(borrow, default, deserialize_with = "even_null")]
    pub bpm: Option<&'a RawValue>,
    /// The root comes first.
    pub symbols: Vec<Symbol<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Symbol<'a> {
    #[serde(borrow)]
    pub name: &'a RawValue,
    pub id: Option<SymbolId>,
    #[serde(default)]
    pub package: String,
    #[serde(default)]
    pub category: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub inputs: Vec<Input<'a>>,
    #[serde(default)]
    pub outputs: Vec<Output<'a>>,
    #[serde(default)]
    pub children: Vec<Child<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Input<'a> {
    #[serde(borrow)]
    pub name: &'a RawValue,
    pub id: Option<SlotId>,
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(default)]
    pub multi: bool,
    pub default: Option<&'a RawValue>,
    #[serde(default)]
    pub help: String,
    pub range: Option<(f32, f32)>,
    pub unit: Option<String>,
    pub choices: Option<Choices>,
    #[serde(default)]
    pub usage: Usage,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Output<'a> {
    #[serde(borrow)]
    pub name: &'a RawValue,
    pub id: Option<SlotId>,
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(default)]
    pub help: String,
    #[serde(default)]
    pub time_clip: bool,
    #[serde(default)]
    pub wires: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Child<'a> {
    pub id: Option<ChildId>,
    #[serde(borrow)]
    pub op: &'a RawValue,
    pub name: Option<String>,
    pub order: Option<u32>,
    pub position: Option<[f32; 2]>,
    #[serde(default)]
    pub bypassed: bool,
    #[serde(default)]
    pub disabled: bool,
    pub clip: Option<TimeClip>,
    #[serde(default)]
    pub values: ByInput<&'a RawValue>,
    #[serde(default)]
    pub keyframes: ByInput<&'a RawValue>,
    #[serde(default)]
    pub wires: ByInput<Vec<&'a RawValue>>,
}

/// Where a wire starts: `from` a child's `output`, or at one of the symbol's own inputs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wire {
    pub from: Option<String>,
    pub output: Option<String>,
    pub input: Option<String>,
}

fn even_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(from).map(Some)
}

/// An object's entries, sorted by key. It keeps those that repeat a key, in the order of the file.
pub(super) struct ByInput<T>(pub Vec<(String, T)>);

impl<T> Default for ByInput<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByInput<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ByInput<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        self.0.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(self)
    }
}
