//! Keyframes, time clips and tempo.

use tiller_graph::{
    Child, Extrapolation, GraphError, InputDef, Interpolation, Key, SymbolId, Target, TimeClip,
};
use tiller_graph::{Transaction, Type, Value};
use tiller_protocol as protocol;
use tiller_protocol::{
    Edited, Empty, Error, KeyedInput, MoveKeyframe, RemoveKeyframe, SetBpm, SetExtrapolation,
    SetKeyframe, SetTimeClip,
};

use super::{FoundInput, find_input};
use crate::error::refused;
use crate::{Engine, Result};

/// Converts both ways between an enum of the graph and its twin on the wire.
macro_rules! twins {
    ($name:ident, $from_wire:ident, $to_wire:ident: $($member:ident),*) => {
        fn $from_wire(member: protocol::$name) -> $name {
            match member { $(protocol::$name::$member => $name::$member),* }
        }

        pub(super) fn $to_wire(member: $name) -> protocol::$name {
            match member { $($name::$member => protocol::$name::$member),* }
        }
    };
}

twins!(Interpolation, interpolation, wire_interpolation: Linear, Constant, Smooth, Cubic, Horizontal, Tangent);
twins!(Extrapolation, extrapolation, wire_extrapolation: Constant, Cycle, CycleWithOffset, Oscillate);

fn key_time(engine: &Engine, bars: Option<f64>, seconds: Option<f64>, name: &str) -> Result<f64> {
    let (in_bars, in_secs) = (format!("{name}InBars"), format!("{name}InSecs"));
    let missing = || Error::missing_param(format!("'{in_secs}' or '{in_bars}' is required."));
    engine.bars_from((&in_bars, bars), (&in_secs, seconds))?.map(Key::snap).ok_or_else(missing)
}

fn check_component(input: &InputDef, component: Option<usize>) -> Result<()> {
    let count = input.default.components().len();
    match component.filter(|component| *component >= count) {
        Some(_) => Err(Error::invalid_param(format!(
            "'component' must be below {count} for {}.",
            input.name
        ))),
        None => Ok(()),
    }
}

/// The keys that an input has at a time, each with its component.
fn keys_at(child: &Child, at: Target, bars: f64) -> Vec<(usize, Key)> {
    let curves = child.animations.get(&at.slot).into_iter().flat_map(|animation| &animation.curves);
    curves
        .enumerate()
        .filter_map(|(component, curve)| Some((component, *curve.key_at(bars)?)))
        .collect()
}

fn child<'a>(
    transaction: &'a Transaction<'_>,
    symbol: SymbolId,
    at: Target,
) -> Result<&'a Child, GraphError> {
    transaction.document().require_symbol(symbol)?.require_child(at.child)
}

pub fn set_keyframe(engine: &mut Engine, request: SetKeyframe) -> Result<Edited<KeyedInput>> {
    let FoundInput { symbol, at, child: before, input, .. } = find_input!(engine, request)?;
    let bars = key_time(engine, request.time_in_bars, request.time_in_secs, "time")?;
    check_component(input, request.component)?;
    let value = match request.component {
        None => input.decode(&request.value).map_err(refused)?,
        Some(_) => before.value_at(input, bars),
    };
    let part =
        request.component.map(|_| InputDef::new("value", Type::Float).decode(&request.value));
    let part = part.transpose().map_err(refused)?.as_ref().map(Value::components);
    let keyed_before: Vec<usize> =
        keys_at(before, at, bars).into_iter().map(|(component, _)| component).collect();
    let (was_animated, name) = (before.animations.contains_key(&at.slot), input.name.clone());

    engine.edit(|transaction| {
        // One component's key leaves the others alone, but a new animation needs a key on each.
        let is_whole = request.component.is_none() || !was_animated;
        if is_whole {
            transaction.set_keyframe(symbol, at, bars, &value, None)?;
        }
        let mut keys = keys_at(child(transaction, symbol, at)?, at, bars);
        if let Some(component) = request.component {
            keys.retain(|key| key.0 == component);
            if !is_whole && !keyed_before.contains(&component) {
                keys.push((component, Key::new(bars, 0.0, Interpolation::Linear)));
            }
        }
        for (component, key) in keys {
            let value = part.iter().flatten().copied().next().unwrap_or(key.value);
            transaction.set_key(symbol, at, component, shaped(Key { value, ..key }, &request))?;
        }
        Ok(KeyedInput { input: name, time_in_bars: bars })
    })
}

/// The key with the handles that a request asks for. An angle by itself means `Tangent`.
fn shaped(mut key: Key, request: &SetKeyframe) -> Key {
    let sides = [
        (
            &mut key.incoming,
            request.in_interpolation.or(request.interpolation),
            request.in_tangent_angle,
        ),
        (&mut key.outgoing, request.interpolation, request.out_tangent_angle),
    ];
    for (handle, mode, angle) in sides {
        if let Some(mode) = mode.map(interpolation).or(angle.map(|_| Interpolation::Tangent)) {
            let kept = handle.angle.filter(|_| mode == Interpolation::Tangent);
            (handle.interpolation, handle.angle) = (mode, angle.or(kept));
        }
    }
    key
}

/// Removes one component's key, and returns it.
fn take_key(
    transaction: &mut Transaction<'_>,
    (symbol, at): (SymbolId, Target),
    bars: f64,
    component: usize,
) -> Result<Key, GraphError> {
    let owner = child(transaction, symbol, at)?;
    let key = keys_at(owner, at, bars).into_iter().find(|key| key.0 == component).map(|key| key.1);
    let key = key.ok_or_else(|| {
        GraphError::NotFound(format!("component {component} has no key at {bars} bars"))
    })?;
    transaction.remove_key(symbol, at, component, bars).map(|()| key)
}

pub fn remove_keyframe(engine: &mut Engine, request: RemoveKeyframe) -> Result<Edited<KeyedInput>> {
    let FoundInput { symbol, at, child, input, .. } = find_input!(engine, request)?;
    let bars = key_time(engine, request.time_in_bars, request.time_in_secs, "time")?;
    check_component(input, request.component)?;
    let curves = child.animations.get(&at.slot).map_or(&[][..], |animation| &animation.curves);
    let component = request.component.filter(|_| curves.len() > 1);
    if component
        .and_then(|component| curves.get(component))
        .is_some_and(|curve| curve.keys().len() == 1)
    {
        return Err(Error::invalid_param(
            "Each component keeps one key. Leave out 'component' to remove them all.",
        ));
    }
    let keyed = KeyedInput { input: input.name.clone(), time_in_bars: bars };
    engine.edit(|transaction| match component {
        Some(component) => take_key(transaction, (symbol, at), bars, component).map(|_| keyed),
        None => transaction.remove_keyframe(symbol, at, bars).map(|()| keyed),
    })
}

pub fn move_keyframe(engine: &mut Engine, request: MoveKeyframe) -> Result<Edited<KeyedInput>> {
    let FoundInput { symbol, at, input, .. } = find_input!(engine, request)?;
    let from = key_time(engine, request.time_in_bars, request.time_in_secs, "time")?;
    let to = key_time(engine, request.to_time_in_bars, request.to_time_in_secs, "toTime")?;
    check_component(input, request.component)?;
    let keyed = KeyedInput { input: input.name.clone(), time_in_bars: to };
    engine.edit(|transaction| match request.component {
        Some(component) => {
            let key = take_key(transaction, (symbol, at), from, component)?;
            transaction.set_key(symbol, at, component, Key { time: to, ..key }).map(|()| keyed)
        }
        None => transaction.move_keyframe(symbol, at, from, to).map(|()| keyed),
    })
}

pub fn set_extrapolation(engine: &mut Engine, request: SetExtrapolation) -> Result<Edited> {
    let FoundInput { symbol, at, .. } = find_input!(engine, request)?;
    let (pre, post) = (request.pre_curve.map(extrapolation), request.post_curve.map(extrapolation));
    pre.or(post).ok_or_else(|| Error::missing_param("'preCurve' or 'postCurve' is required."))?;
    engine
        .edit(|transaction| transaction.set_extrapolation(symbol, at, pre, post).map(|()| Empty {}))
}

pub fn set_time_clip(engine: &mut Engine, request: SetTimeClip) -> Result<Edited> {
    let (symbol, child) = engine.find_child(&request.composition_id, &request.child_id)?;
    let old = child.clip;
    let start = request.start_in_bars.or(old.map(|clip| clip.start)).unwrap_or(0.0);
    let end = request.end_in_bars.or(old.map(|clip| clip.end));
    let end = end.ok_or_else(|| Error::missing_param("'endInBars' is required for a new clip."))?;
    let clip = TimeClip {
        start,
        end,
        source_start: request
            .source_start_in_bars
            .or(old.map(|clip| clip.source_start))
            .unwrap_or(start),
        source_end: request.source_end_in_bars.or(old.map(|clip| clip.source_end)).unwrap_or(end),
        layer: request.layer_index.or(old.map(|clip| clip.layer)).unwrap_or(0),
    };
    let child = child.id;
    engine.edit(|transaction| transaction.set_clip(symbol, child, Some(clip)).map(|()| Empty {}))
}

pub fn set_bpm(engine: &mut Engine, request: SetBpm) -> Result<Edited> {
    engine.edit(|transaction| transaction.set_bpm(request.bpm).map(|()| Empty {}))
}
