//! No input is accepted and ignored.

use std::sync::Arc;

use fastrand::Rng;
use glam::{IVec2, IVec3, Vec2, Vec3, Vec4};
use tiller_graph::{
    Curve, Gradient, GradientInterpolation, GradientStep, InputDef, Interpolation, Key, Signature,
    Type, Usage, Value,
};

use crate::rig::operators;
use crate::specimen::{Setting, Specimen};

/// Many inputs count only in some mode, so the others are shuffled this often before one is called idle.
const ATTEMPTS: u64 = 80;

/// Lines of `Operator.Input: why this test cannot see it work`.
const EXCEPTIONS: &str = include_str!("exceptions.txt");

#[test]
fn every_input_changes_an_output() {
    let mut idle = Vec::new();
    for operator in operators() {
        for (index, input) in operator.inputs.iter().enumerate() {
            let name = format!("{}.{}", operator.name, input.name);
            let is_excepted = EXCEPTIONS.lines().any(|line| line.split(':').next() == Some(&name));
            if !is_excepted && !(0..ATTEMPTS).any(|attempt| has_effect(operator, index, attempt)) {
                idle.push(name);
            }
        }
    }
    assert!(idle.is_empty(), "these inputs changed nothing: {idle:?}");
}

fn has_effect(operator: &Signature, index: usize, attempt: u64) -> bool {
    let mut random = Rng::with_seed(attempt);
    let share_shuffled = if attempt == 0 { 0.0 } else { [0.15, 0.4, 0.7][attempt as usize % 3] };
    let shuffled = operator.inputs.iter().map(|input| {
        let may_shuffle = input.usage != Usage::File && random.f32() < share_shuffled;
        if may_shuffle { other_setting(input, &mut random) } else { Setting::Usual }
    });
    let mut settings: Vec<_> = shuffled.collect();
    let [before, after] = [Setting::Usual, other_setting(&operator.inputs[index], &mut random)]
        .map(|setting| {
            settings[index] = setting;
            Specimen::new(operator, &settings, attempt % 2 == 1).fingerprint()
        });
    before != after
}

fn other_setting(input: &InputDef, random: &mut Rng) -> Setting {
    match other_value(input, random).filter(|_| !input.multi) {
        Some(value) if matches!(input.ty, Type::Float | Type::Bool) && random.u8(..3) == 0 => {
            if random.bool() {
                Setting::Moving(input.default.clone(), value)
            } else {
                Setting::Moving(value, input.default.clone())
            }
        }
        Some(value) => Setting::Value(value),
        None => Setting::Sample(random.i32(1..4)),
    }
}

fn other_value(input: &InputDef, random: &mut Rng) -> Option<Value> {
    let mut near = |usual: f32| match input.range {
        Some((min, max)) if random.bool() => min + (max - min) * random.f32(),
        _ => {
            usual * (0.3 + 1.4 * random.f32())
                + (random.f32() - 0.2) * [0.1, 0.6, 2.0][random.usize(..3)]
        }
    };
    Some(match &input.default {
        Value::Float(usual) => Value::Float(near(*usual)),
        Value::Vector2(usual) => Value::Vector2(Vec2::from(usual.to_array().map(near))),
        Value::Vector3(usual) => Value::Vector3(Vec3::from(usual.to_array().map(near))),
        Value::Vector4(_) => Value::Vector4(color(random)),
        Value::Bool(usual) => Value::Bool(!usual),
        Value::Int(usual) => Value::Int(match &input.choices {
            Some(choices) => random.choice(
                choices
                    .members
                    .iter()
                    .map(|member| member.1)
                    .filter(|member| member != usual)
                    .collect::<Vec<_>>(),
            )?,
            None => random.i32(1..12),
        }),
        Value::Int2(_) => Value::Int2(IVec2::new(random.i32(2..40), random.i32(2..40))),
        Value::Int3(_) => {
            Value::Int3(IVec3::new(random.i32(2..5), random.i32(2..5), random.i32(2..5)))
        }
        Value::String(_) => {
            Value::String(random.choice(["f", "i", "Two lines.\nOf {0:0.0} text"])?.into())
        }
        Value::StringList(_) => {
            Value::StringList(["one".into(), "two".into(), "three".into()].into())
        }
        Value::Gradient(_) => {
            let steps =
                [0.0, 0.4, 1.0].map(|position| GradientStep { position, color: color(random) });
            Value::Gradient(Arc::new(Gradient::new(GradientInterpolation::Linear, steps.into())))
        }
        Value::Curve(_) => Value::Curve(Arc::new(Curve::new(
            [0.0, 1.0].map(|time| Key::new(time, 0.2 + random.f64(), Interpolation::Linear)),
        ))),
        _ => return None,
    })
}

fn color(random: &mut Rng) -> Vec4 {
    Vec4::new(random.f32(), random.f32(), random.f32(), 0.4 + 0.6 * random.f32())
}
