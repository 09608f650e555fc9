//! Roughly how much memory an edit holds, for bounding the history.

use serde_json::Value as Json;

use crate::{Animation, Change, Child, Edit, Value};

impl Edit {
    /// A value that is shared counts once for each edit that has it.
    pub(crate) fn bytes(&self) -> usize {
        let held = match self {
            Self::AddChild(_, child) => {
                let (values, animations) = (child.values.values(), child.animations.values());
                size_of::<Child>()
                    + values.map(value).chain(animations.map(animation)).sum::<usize>()
            }
            Self::Change(.., Change::Value(_, Some(it))) => value(it),
            Self::Change(.., Change::Animation(_, Some(it))) => animation(it),
            Self::AddSymbol(signature) | Self::SetSignature(signature) => signature
                .inputs
                .iter()
                .map(|input| size_of_val(input) + input.help.len() + value(&input.default))
                .sum(),
            _ => 0,
        };
        size_of::<Self>() + held
    }
}

fn animation(animation: &Animation) -> usize {
    animation.curves.iter().map(|curve| size_of_val(curve.keys())).sum()
}

fn value(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::FloatList(list) => size_of_val(&**list),
        Value::IntList(list) => size_of_val(&**list),
        Value::Vector4List(list) => size_of_val(&**list),
        Value::StringList(list) => list.iter().map(|text| size_of_val(text) + text.len()).sum(),
        Value::Gradient(gradient) => size_of_val(gradient.steps()),
        Value::Curve(curve) => size_of_val(curve.keys()),
        Value::Opaque(opaque) => json(opaque),
        _ => 0,
    }
}

fn json(value: &Json) -> usize {
    let held = match value {
        Json::String(text) => text.len(),
        Json::Array(items) => items.iter().map(json).sum(),
        Json::Object(fields) => fields.iter().map(|(key, field)| key.len() + json(field)).sum(),
        _ => 0,
    };
    size_of::<Json>() + held
}
