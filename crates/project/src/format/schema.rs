//! The shape of a project file. Raw values keep their place in the text, so that errors can give a line and column.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use tiller_graph::{ChildId, Choices, Curve, SlotId, SymbolId, TimeClip, Type, Usage};

/// What can be learnt of a file, of any version, without reading its graphs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Head {
    #[serde(default)]
    pub symbols: Vec<HeadSymbol>,
}

#[derive(Deserialize)]
pub(crate) struct HeadSymbol {
    pub id: Option<SymbolId>,
    pub package: Option<String>,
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
    #[serde(borrow)]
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
    pub values: BTreeMap<String, &'a RawValue>,
    #[serde(default)]
    pub keyframes: BTreeMap<String, Vec<Curve>>,
    #[serde(default)]
    pub wires: BTreeMap<String, Vec<&'a RawValue>>,
}

/// Where a wire starts: `from` a child's `output`, or at one of the symbol's own inputs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wire {
    pub from: Option<String>,
    pub output: Option<String>,
    pub input: Option<String>,
}
