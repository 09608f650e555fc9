//! Finding methods and operators.

use serde_json::Value;
use uuid::Uuid;

use crate::{Kind, Origin};

params! {
    /// Lists the methods, with their help and JSON Schemas.
    pub struct Describe {
        /// Only this one. A second `method` key, after the request's own, means the same.
        #[serde(alias = "method")]
        pub name: Option<String>,
    }

    /// Finds operators by a fuzzy search over their names and descriptions.
    pub struct ListSymbols {
        /// Words to look for. Default: list everything.
        pub query: Option<String>,
        /// The most symbols to return. Default: all.
        pub max_count: Option<usize>,
    }

    /// Describes one operator: its slots with their types, defaults, ranges, choices and units.
    pub struct GetSymbol {
        /// The operator's name, in any case.
        pub symbol_name: Option<String>,
        /// Its id, in place of the name.
        pub symbol_id: Option<String>,
    }
}

results! {
    /// The result of `describe`.
    pub struct Description {
        /// The methods.
        pub methods: Vec<MethodDescription>,
    }

    /// One method.
    pub struct MethodDescription {
        /// Its name on the wire.
        pub name: String,
        /// Its name in `dispatch`, if it is an edit.
        pub action: Option<String>,
        /// What it may change.
        pub kind: Kind,
        /// Who defined it.
        pub origin: Origin,
        /// Its help. The first sentence stands alone as a summary.
        pub description: String,
        /// The JSON Schema of its parameters.
        pub params: Value,
        /// The JSON Schema of its result.
        pub result: Value,
    }

    /// The result of `listSymbols`.
    pub struct SymbolList {
        /// The symbols, best match first.
        pub symbols: Vec<SymbolSummary>,
        /// How many matched, before `maxCount`.
        pub total: usize,
    }

    /// An operator in a list.
    pub struct SymbolSummary {
        /// Its id.
        pub symbol_id: Uuid,
        /// Its name.
        pub name: String,
        /// `Lib`, or the project that it belongs to.
        pub package: String,
        /// Its place in the library.
        pub category: String,
        /// What it does.
        pub description: String,
    }

    /// The result of `getSymbol`.
    pub struct SymbolInfo {
        /// Its id.
        pub symbol_id: Uuid,
        /// Its name.
        pub name: String,
        /// `Lib`, or the project that it belongs to.
        pub package: String,
        /// Its place in the library.
        pub category: String,
        /// What it does.
        pub description: String,
        /// Whether it is a graph that `openComposition` can enter.
        pub is_composition: bool,
        /// Its inputs, in order.
        pub inputs: Vec<InputInfo>,
        /// Its outputs, in order.
        pub outputs: Vec<OutputInfo>,
    }

    /// An input of a symbol.
    pub struct InputInfo {
        /// Its id.
        pub id: Uuid,
        /// Its name.
        pub name: String,
        /// The type that it carries.
        pub r#type: String,
        /// Its value until one is set; null for types that only a wire can supply.
        pub default: Value,
        /// What it does.
        #[optional]
        pub description: String,
        /// Whether it takes any number of wires.
        #[optional]
        pub is_multi_input: bool,
        /// The low end of its useful range.
        pub min: Option<f32>,
        /// The high end of its useful range.
        pub max: Option<f32>,
        /// Its unit.
        pub unit: Option<String>,
        /// The members, if it is an enum.
        #[optional]
        pub choices: Vec<EnumMember>,
        /// `Color`, `File`, `Multiline` or `Trigger`.
        pub usage: Option<String>,
    }

    /// A member of an enum.
    pub struct EnumMember {
        /// Its name.
        pub name: String,
        /// Its number.
        pub value: i32,
    }

    /// An output of a symbol.
    pub struct OutputInfo {
        /// Its id.
        pub id: Uuid,
        /// Its name.
        pub name: String,
        /// The type that it carries.
        pub r#type: String,
        /// What it gives.
        #[optional]
        pub description: String,
    }
}
