//! Writing values.

use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::Style;
use super::decode_shapes::{IN, OUT};
use crate::{Curve, Gradient, GradientStep, Key, Value, widen};

const AXES: [&str; 4] = ["X", "Y", "Z", "W"];

pub(super) fn value(value: &Value, style: Style) -> Json {
    let wrapped = |wrapper: &str, inner: Json| match style {
        Style::Wire => Json::from_iter([(wrapper, inner)]),
        Style::Plain => inner,
    };
    match value {
        Value::None => Json::Null,
        Value::Float(v) => float(*v),
        Value::Int(v) => (*v).into(),
        Value::Bool(v) => (*v).into(),
        Value::String(v) => (**v).into(),
        Value::Vector2(v) => parts(AXES, v.to_array().map(float), style),
        Value::Vector3(v) => parts(AXES, v.to_array().map(float), style),
        Value::Vector4(v) => parts(AXES, v.to_array().map(float), style),
        Value::Int2(v) => parts(AXES, v.to_array().map(Json::from), style),
        Value::Int3(v) => parts(AXES, v.to_array().map(Json::from), style),
        Value::Matrix(v) => v.to_cols_array().into_iter().map(float).collect(),
        Value::FloatList(v) => wrapped("Values", v.iter().copied().map(float).collect()),
        Value::IntList(v) => wrapped("Values", v.iter().copied().collect()),
        Value::StringList(v) => wrapped("Values", v.iter().map(|text| &**text).collect()),
        Value::Vector4List(v) => {
            wrapped("Values", v.iter().map(|v| Value::Vector4(*v).to_json(style)).collect())
        }
        Value::Gradient(v) => wrapped("Gradient", gradient(v, style)),
        Value::Curve(v) => wrapped("Curve", curve(v, style)),
        Value::Opaque(json) => Json::clone(json),
    }
}

fn float(value: f32) -> Json {
    match value {
        f32::INFINITY => "Infinity".into(),
        f32::NEG_INFINITY => "-Infinity".into(),
        _ if value.is_nan() => "NaN".into(),
        _ => widen(value).into(),
    }
}

fn parts<const N: usize>(keys: [&str; 4], parts: [Json; N], style: Style) -> Json {
    match style {
        Style::Wire => keys.into_iter().zip(parts).collect(),
        Style::Plain => parts.into_iter().collect(),
    }
}

fn gradient(gradient: &Gradient, style: Style) -> Json {
    let step = |(index, step): (u128, &GradientStep)| {
        let id = (style == Style::Wire).then(|| ("Id", Uuid::from_u128(index).to_string().into()));
        let color = parts(["R", "G", "B", "A"], step.color.to_array().map(float), style);
        Json::from_iter(
            id.into_iter().chain([("NormalizedPosition", float(step.position)), ("Color", color)]),
        )
    };
    let steps: Json = (1..).zip(gradient.steps()).map(step).collect();
    Json::from_iter([
        ("Interpolation", format!("{:?}", gradient.interpolation()).into()),
        ("Steps", steps),
    ])
}

pub(super) fn curve(curve: &Curve, style: Style) -> Json {
    let modes = [("PreCurve", curve.pre), ("PostCurve", curve.post)];
    let modes =
        modes.into_iter().filter(|(_, mode)| style == Style::Wire || *mode != Default::default());
    let keys = curve.keys().iter().map(|each| key(each, style)).collect();
    modes.map(|(name, mode)| (name, json!(mode))).chain([("Keys", keys)]).collect()
}

fn key(key: &Key, style: Style) -> Json {
    let mut json = json!({"Time": key.time, "Value": key.value});
    let sides = [(IN, key.incoming), (OUT, key.outgoing)];
    let as_one = style == Style::Plain && key.incoming.interpolation == key.outgoing.interpolation;
    for (side, handle) in &sides {
        json[if as_one { "Interpolation" } else { side.interpolation }] =
            json!(handle.interpolation);
    }
    for (side, handle) in &sides {
        if let Some(angle) = handle.angle {
            json[side.angle] = angle.into();
        }
        if handle.tension != 1.0 {
            json[side.tension] = handle.tension.into();
        }
    }
    for (name, set) in [("Weighted", key.weighted), ("BrokenTangents", key.broken_tangents)] {
        if set {
            json[name] = true.into();
        }
    }
    json
}
