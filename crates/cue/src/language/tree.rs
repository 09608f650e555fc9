//! The nested notation for operators that `show` and `add` build.

use serde::Deserialize;
use serde_json::Value;

use super::Object;
use super::fields::Fields;

/// Where a wire comes from: an operator, and its first output unless another is named.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Source {
    pub node: Node,
    pub output: Option<String>,
}

#[derive(Debug)]
pub(crate) enum Node {
    /// An operator that is already in the graph, by name or id.
    Existing(String),
    New {
        symbol: String,
        name: Option<String>,
        values: Object,
        wires: Vec<(String, Source)>,
    },
}

impl TryFrom<Value> for Source {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let mut fields = match written {
            Value::String(symbol) => Fields::new(Object::from_iter([("op".into(), symbol.into())])),
            Value::Object(fields) => Fields::new(fields),
            other => return Err(format!(r#"{other} is no operator; write {{"op": "Blur", ...}}"#)),
        };
        let output = fields.optional("output")?;
        if let Some(child) = fields.optional("ref")? {
            return fields.finish().map(|()| Self { node: Node::Existing(child), output });
        }
        let (symbol, name) = (fields.required("op")?, fields.optional("name")?);
        let (mut values, mut wires) = (Object::new(), Vec::new());
        for (input, value) in fields.rest() {
            match value {
                Value::Array(items) if items.iter().any(is_source) => {
                    for item in items {
                        wires.push((input.clone(), item.try_into()?));
                    }
                }
                value if is_source(&value) => wires.push((input, value.try_into()?)),
                value => _ = values.insert(input, value),
            }
        }
        Ok(Self { node: Node::New { symbol, name, values, wires }, output })
    }
}

fn is_source(value: &Value) -> bool {
    value.get("op").or(value.get("ref")).is_some()
}
