//! The one JSON codec for values, driven by the slot. It serves the wire, project files and TiXL's files.

mod decode;
mod decode_shapes;
mod encode;

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value as Json;

use crate::{Curve, InputDef, Type, Value, spelling};
use decode::Decoder;

/// Where JSON comes from, which decides how much it is forgiven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A client: anything doubtful is an error.
    Request,
    /// A Tiller project: enum numbers out of range are kept.
    Project,
    /// A TiXL file: unknown keys are also ignored, and a key without angles is flat.
    Tixl,
}

/// Which of the accepted forms to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// TiXL's: `{"X": 1, "Y": 2}`, `{"Values": [...]}`, operator enums by number.
    Wire,
    /// The shortest to read: arrays, no wrappers, enums by name.
    Plain,
}

/// JSON that does not fit a slot.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{field}: {problem}")]
pub struct ValueError {
    /// The path to the offending part, such as `Color.X`.
    pub field: String,
    pub problem: String,
}

impl ValueError {
    fn new(problem: impl Into<String>) -> Self {
        Self { field: String::new(), problem: problem.into() }
    }

    fn within(mut self, outer: &str) -> Self {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        self.field = format!("{outer}{dot}{}", self.field);
        self
    }
}

/// Finds a member of a `NAMES` table, such as [`Interpolation::NAMES`](crate::Interpolation::NAMES), in any case.
pub fn member<T: Copy>(
    field: &str,
    members: &[(impl AsRef<str>, T)],
    name: &str,
) -> Result<T, ValueError> {
    let exact = members.iter().find(|member| member.0.as_ref() == name);
    let found =
        exact.or_else(|| members.iter().find(|member| spelling::same(member.0.as_ref(), name)));
    found.map(|member| member.1).ok_or_else(|| {
        let hint = spelling::hint(name, members.iter().map(|member| member.0.as_ref()));
        ValueError { field: field.into(), problem: format!("'{name}' is not a choice{hint}") }
    })
}

impl InputDef {
    /// Reads a value that a client sent for this input, in any accepted form. Unless the input takes text, a string
    /// may hold the value as JSON, or as numbers between commas.
    pub fn decode(&self, json: &Json) -> Result<Value, ValueError> {
        self.decode_from(json, Origin::Request).or_else(|error| {
            // TiXL's clients expect a float input to refuse "1.5".
            let parsed = json.as_str().filter(|_| self.ty != Type::Float).and_then(|text| {
                serde_json::from_str(text)
                    .or_else(|_| serde_json::from_str(&format!("[{text}]")))
                    .ok()
            });
            self.decode_from(&parsed.ok_or(error)?, Origin::Request)
        })
    }

    /// Reads a value for this input.
    pub fn decode_from(&self, json: &Json, origin: Origin) -> Result<Value, ValueError> {
        let decoder = Decoder { origin };
        match &self.choices {
            Some(choices) if self.ty == Type::Int => decoder.choice(json, choices),
            _ => decoder.value(json, self.ty),
        }
        .map_err(|error| error.within(&self.name))
    }

    /// Writes a value of this input as TiXL does on the wire.
    pub fn encode(&self, value: &Value) -> Json {
        self.encode_as(value, Style::Wire)
    }

    /// Writes a value of this input.
    pub fn encode_as(&self, value: &Value, style: Style) -> Json {
        let choices =
            self.choices.as_ref().filter(|choices| choices.by_name || style == Style::Plain);
        match (value, choices) {
            (Value::Int(number), Some(choices)) => {
                choices.name(*number).map_or((*number).into(), Json::from)
            }
            _ => value.to_json(style),
        }
    }
}

impl Value {
    /// Writes the value without knowing its slot, so enums are numbers.
    pub fn to_json(&self, style: Style) -> Json {
        encode::value(self, style)
    }
}

impl Curve {
    /// Reads a curve, with or without its `Curve` wrapper.
    pub fn from_json(json: &Json, origin: Origin) -> Result<Curve, ValueError> {
        Decoder { origin }.curve(json).map_err(|error| error.within("Curve"))
    }

    /// Writes the curve without a wrapper.
    pub fn to_json(&self, style: Style) -> Json {
        encode::curve(self, style)
    }
}

/// Edits travel without their slots, so there a value is a pair of type and JSON.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ty = (*self != Value::None).then(|| self.ty());
        (ty, self.to_json(Style::Plain)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match <(Option<Type>, Json)>::deserialize(deserializer)? {
            (None, _) => Ok(Value::None),
            (Some(Type::Unknown), json) => Ok(Value::Opaque(Arc::new(json))),
            (Some(ty), json) => {
                Decoder { origin: Origin::Project }.value(&json, ty).map_err(D::Error::custom)
            }
        }
    }
}

impl Serialize for Curve {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json(Style::Plain).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Curve::from_json(&Json::deserialize(deserializer)?, Origin::Project)
            .map_err(D::Error::custom)
    }
}
