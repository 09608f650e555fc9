//! A small catalog and a source of random edits. The project crate's tests use them too.

use std::sync::Arc;

use fastrand::Rng;
use glam::{IVec2, Vec2, Vec4};
use tiller_graph::*;

pub fn operator(name: &str) -> SymbolId {
    SymbolId::named(&format!("built-in {name}"))
}

/// Slot ids do not follow from the names, as is so for TiXL's operators.
pub fn catalog() -> Vec<Signature> {
    let input = |name: &str, ty| InputDef {
        id: SlotId::named(&format!("in {name}")),
        ..InputDef::new(name, ty)
    };
    let output = |name: &str, ty| OutputDef {
        id: SlotId::named(&format!("out {name}")),
        ..OutputDef::new(name, ty)
    };
    let signature = |name, inputs, outputs| Signature {
        inputs,
        outputs,
        ..Signature::new(operator(name), name)
    };
    let modes = Choices { members: vec![("Wire".into(), 2), ("Solid".into(), 3)], by_name: false };
    let paint = vec![
        input("Size", Type::Float),
        input("Color", Type::Vector4),
        InputDef { choices: Some(modes), ..input("Mode", Type::Int) },
        input("Path", Type::String),
        input("Resolution", Type::Int2),
        input("Gradient", Type::Gradient),
    ];
    vec![
        signature(
            "Add",
            vec![input("A", Type::Float), input("B", Type::Float)],
            vec![output("Result", Type::Float)],
        ),
        signature(
            "Sum",
            vec![InputDef { multi: true, ..input("Terms", Type::Float) }],
            vec![output("Result", Type::Float)],
        ),
        signature(
            "Paint",
            paint,
            vec![OutputDef { time_clip: true, ..output("Output", Type::Command) }],
        ),
    ]
}

fn random_value(rng: &mut Rng, ty: Type) -> Value {
    match ty {
        Type::Float => Value::Float((rng.f32() - 0.5) * 10f32.powi(rng.i32(-20..20))),
        Type::Int => Value::Int(rng.i32(0..5)),
        Type::Int2 => Value::Int2(IVec2::new(rng.i32(..), rng.i32(..))),
        Type::Vector4 => Value::Vector4(Vec4::new(rng.f32(), rng.f32(), 0.0, 1.0)),
        Type::String => Value::String(
            (0..rng.usize(..6))
                .map(|_| rng.char(..))
                .chain("\"\n".chars())
                .collect::<String>()
                .into(),
        ),
        Type::Gradient => {
            let steps = (0..rng.usize(..4))
                .map(|_| GradientStep { position: rng.f32(), color: Vec4::splat(rng.f32()) });
            Value::Gradient(Arc::new(Gradient::new(GradientInterpolation::Spline, steps.collect())))
        }
        other => other.default_value(),
    }
}

/// Tries one edit of any kind, which may well be refused.
pub fn random_edit(tx: &mut Transaction, rng: &mut Rng) -> Result<(), GraphError> {
    let graphs: Vec<SymbolId> = tx.document().symbols().map(Symbol::id).collect();
    let symbol = if rng.u8(..4) > 0 { graphs[0] } else { graphs[rng.usize(..graphs.len())] };
    let ids: Vec<ChildId> =
        tx.document().require_symbol(symbol)?.children().map(|child| child.id).collect();
    let [a, b] = [(); 2].map(|()| {
        rng.choice(&ids).copied().filter(|_| rng.u8(..12) > 0).unwrap_or(ChildId::PARENT)
    });
    let name = ["x", "X", "a#b", "größe", "Add"][rng.usize(..5)];
    let time = f64::from(rng.i8(-1..3)) / 3.0;
    let input = tx.signature_of(symbol, b).ok().and_then(|it| rng.choice(&it.inputs).cloned());
    let target = || tx.find_target(symbol, b, input.as_ref().map(|input| input.name.as_str()));
    let value = random_value(rng, input.as_ref().map_or(Type::Float, |input| input.ty));
    match rng.u8(..32) {
        0..5 => tx.add(symbol, operator(["Add", "Sum", "Paint"][rng.usize(..3)]), None).map(drop),
        5 => tx
            .add(symbol, graphs[rng.usize(..graphs.len())], Some(Vec2::splat(rng.f32())))
            .map(drop),
        6..12 => {
            let index = if rng.bool() { WireIndex::Last } else { WireIndex::At(rng.usize(..2)) };
            tx.connect(symbol, tx.find_source(symbol, a, None)?, target()?, index)
        }
        12 => tx.disconnect(symbol, target()?, rng.bool().then_some(0)).map(drop),
        13 | 14 => tx.set_input(symbol, target()?, value, time),
        15 | 16 => tx.set_keyframe(
            symbol,
            target()?,
            time,
            &value,
            rng.choice(Interpolation::NAMES).map(|it| it.1),
        ),
        17 => tx.remove_keyframe(symbol, target()?, time),
        18 => tx.move_keyframe(symbol, target()?, time, 0.0),
        19 => tx.set_extrapolation(
            symbol,
            target()?,
            None,
            rng.choice(Extrapolation::NAMES).map(|it| it.1),
        ),
        20 => tx.reset_input(symbol, target()?),
        21 if rng.bool() => tx.delete(symbol, a),
        21 => tx.dissolve(symbol, a),
        22 => tx.duplicate(symbol, &[a, b], None).map(drop),
        23 => tx.rename(symbol, a, name),
        24 => tx.move_to(symbol, a, Vec2::new(rng.f32(), rng.f32()) * 500.0),
        25 => tx
            .set_disabled(symbol, a, rng.bool())
            .and_then(|()| tx.set_bypassed(symbol, a, rng.bool())),
        26 => tx.combine(symbol, &[a, b], &format!("Part{}", graphs.len())).map(drop),
        27 => tx
            .add_input(
                symbol,
                InputDef { default: value.clone(), ..InputDef::new(name, value.ty()) },
            )
            .map(drop),
        28 => tx.add_output(symbol, OutputDef::new(name, Type::Float)).map(drop),
        29 if rng.bool() => {
            tx.remove_input(symbol, tx.find_source(symbol, ChildId::PARENT, None)?.slot)
        }
        29 => tx.remove_output(symbol, tx.find_target(symbol, ChildId::PARENT, None)?.slot),
        30 => tx.layout(symbol, None).and_then(|_| tx.set_bpm(rng.f64() * 200.0)),
        _ => tx.set_clip(
            symbol,
            a,
            Some(TimeClip { start: time, end: 2.0, source_start: 0.0, source_end: 1.0, layer: 1 }),
        ),
    }
}

/// Commits a few random edits as one step. The tries that are refused on the way are rolled back.
pub fn random_step(document: &mut Document, catalog: &dyn Catalog, rng: &mut Rng) -> Step {
    loop {
        let mut tx = Transaction::new(document, catalog);
        if (0..rng.usize(1..3)).try_for_each(|_| random_edit(&mut tx, rng)).is_ok() {
            return tx.commit();
        }
    }
}
