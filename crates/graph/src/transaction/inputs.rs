//! Values and keyframes.

use smallvec::SmallVec;

use super::{Outcome, Transaction};
use crate::{
    Animation, Change, Curve, Extrapolation, GraphError, InputDef, Interpolation, Key, SymbolId,
    Target,
};
use crate::{Type, Value};

impl Transaction<'_> {
    /// The declaration of a child's input.
    pub fn input(&self, symbol: SymbolId, at: Target) -> Outcome<&InputDef> {
        let signature = self.signature_of(symbol, at.child)?;
        signature.input(at.slot).ok_or_else(|| {
            GraphError::NotFound(format!("{} has no input {}", signature.name, at.slot))
        })
    }

    /// Stores a value on an input. If the input has keyframes, it sets the key at `now_bars` instead.
    pub fn set_input(
        &mut self,
        symbol: SymbolId,
        at: Target,
        value: Value,
        now_bars: f64,
    ) -> Outcome {
        self.check_type(symbol, at, &value)?;
        if self.curves(symbol, at).is_ok_and(|curves| curves.len() == value.components().len()) {
            return self.set_keyframe(symbol, at, now_bars, &value, None);
        }
        self.remember_input(symbol, at);
        self.change(symbol, at.child, Change::Value(at.slot, Some(value)))
    }

    /// Returns an input to its default, removing its value and its keyframes. Wires stay.
    pub fn reset_input(&mut self, symbol: SymbolId, at: Target) -> Outcome {
        if self.curves(symbol, at).is_ok() {
            self.change(symbol, at.child, Change::Animation(at.slot, None))?;
        }
        self.change(symbol, at.child, Change::Value(at.slot, None))
    }

    /// Sets a key on every component of an input. Without an interpolation, a key that is there keeps its own and a
    /// new one is linear, or constant for bools and enums.
    pub fn set_keyframe(
        &mut self,
        symbol: SymbolId,
        at: Target,
        bars: f64,
        value: &Value,
        interpolation: Option<Interpolation>,
    ) -> Outcome {
        let input = self.check_type(symbol, at, value)?;
        let parts = value.components();
        if parts.is_empty() {
            let (name, ty) = (&input.name, input.ty);
            return Err(GraphError::Invalid(format!(
                "{name} is a {ty}; only numbers, vectors and bools take keyframes"
            )));
        }
        let is_stepped = input.ty == Type::Bool || input.choices.is_some();
        let usual = if is_stepped { Interpolation::Constant } else { Interpolation::Linear };
        if !self.curves(symbol, at).is_ok_and(|curves| curves.len() == parts.len()) {
            let curves = vec![Curve::default(); parts.len()];
            self.remember_input(symbol, at);
            self.change(symbol, at.child, Change::Animation(at.slot, Some(Animation { curves })))?;
        }
        for (component, value) in parts.into_iter().enumerate() {
            let key = match (interpolation, self.curves(symbol, at)?[component].key_at(bars)) {
                (None, Some(old)) => Key { value, ..old.realigned() },
                _ => Key::new(bars, value, interpolation.unwrap_or(usual)),
            };
            self.set_key(symbol, at, component, key)?;
        }
        Ok(())
    }

    /// Sets one key, handles and all, on one component of an input that has keyframes.
    pub fn set_key(&mut self, symbol: SymbolId, at: Target, component: usize, key: Key) -> Outcome {
        let handles = [key.incoming, key.outgoing]
            .map(|handle| [handle.angle.unwrap_or(0.0), handle.tension]);
        if !handles
            .as_flattened()
            .iter()
            .chain([&key.time, &key.value])
            .all(|number| number.is_finite())
        {
            return Err(GraphError::Invalid(
                "a keyframe's time, value and angles must be finite".into(),
            ));
        }
        self.put_key(symbol, at, component, key.time, Some(key))
    }

    /// Removes one component's key, even if that leaves its curve empty.
    pub fn remove_key(
        &mut self,
        symbol: SymbolId,
        at: Target,
        component: usize,
        bars: f64,
    ) -> Outcome {
        self.put_key(symbol, at, component, bars, None)
    }

    /// Removes the keys at a time. With the last one the input stops being animated and keeps that key's value.
    pub fn remove_keyframe(&mut self, symbol: SymbolId, at: Target, bars: f64) -> Outcome {
        let keys = self.keys_at(symbol, at, bars)?;
        let curves = self.curves(symbol, at)?;
        if curves.iter().map(|curve| curve.keys().len()).sum::<usize>() > keys.len() {
            return keys
                .into_iter()
                .try_for_each(|(component, _)| self.put_key(symbol, at, component, bars, None));
        }
        let child = self.child(symbol, at.child)?;
        if let Some(value) =
            self.input(symbol, at).ok().and_then(|input| child.animated(input, bars))
        {
            self.change(symbol, at.child, Change::Value(at.slot, Some(value)))?;
        }
        self.change(symbol, at.child, Change::Animation(at.slot, None))
    }

    /// Moves the keys at one time to another, replacing any that are there.
    pub fn move_keyframe(
        &mut self,
        symbol: SymbolId,
        at: Target,
        from_bars: f64,
        to_bars: f64,
    ) -> Outcome {
        for (component, key) in self.keys_at(symbol, at, from_bars)? {
            self.put_key(symbol, at, component, from_bars, None)?;
            self.set_key(symbol, at, component, Key { time: to_bars, ..key.realigned() })?;
        }
        Ok(())
    }

    /// Sets what an input does before its first key and after its last. `None` leaves that side as it is.
    pub fn set_extrapolation(
        &mut self,
        symbol: SymbolId,
        at: Target,
        pre: Option<Extrapolation>,
        post: Option<Extrapolation>,
    ) -> Outcome {
        let old = self.curves(symbol, at)?;
        let modes = |curve: &Curve| (pre.unwrap_or(curve.pre), post.unwrap_or(curve.post));
        if old.iter().all(|curve| modes(curve) == (curve.pre, curve.post)) {
            return Ok(());
        }
        let mut curves = old.to_vec();
        for curve in &mut curves {
            (curve.pre, curve.post) = modes(curve);
        }
        self.change(symbol, at.child, Change::Animation(at.slot, Some(Animation { curves })))
    }

    fn check_type(&self, symbol: SymbolId, at: Target, value: &Value) -> Outcome<&InputDef> {
        let input = self.input(symbol, at)?;
        if value.ty() != input.ty || *value == Value::None {
            return Err(GraphError::Invalid(format!(
                "{} takes a {}, not a {}",
                input.name,
                input.ty,
                value.ty()
            )));
        }
        Ok(input)
    }

    fn curves(&self, symbol: SymbolId, at: Target) -> Outcome<&[Curve]> {
        match self.child(symbol, at.child)?.animations.get(&at.slot) {
            Some(animation) => Ok(&animation.curves),
            None => Err(GraphError::NotFound(format!(
                "{} has no keyframes",
                self.input(symbol, at)?.name
            ))),
        }
    }

    /// The components that have a key at this time, with that key. None is an error.
    fn keys_at(
        &self,
        symbol: SymbolId,
        at: Target,
        bars: f64,
    ) -> Outcome<SmallVec<(usize, Key), 4>> {
        let curves = self.curves(symbol, at)?;
        let keys: SmallVec<_, _> = curves
            .iter()
            .enumerate()
            .filter_map(|(component, curve)| Some((component, *curve.key_at(bars)?)))
            .collect();
        if keys.is_empty() {
            let times = curves
                .iter()
                .flat_map(|curve| curve.neighbours(bars))
                .flatten()
                .map(|key| key.time);
            let nearest = times.min_by(|a, b| (a - bars).abs().total_cmp(&(b - bars).abs()));
            let hint = nearest.map_or_default(|time| format!("; the nearest is at {time} bars"));
            return Err(GraphError::NotFound(format!("there is no keyframe at {bars} bars{hint}")));
        }
        Ok(keys)
    }

    /// Sets or removes a key, and lets its neighbours' angles follow.
    fn put_key(
        &mut self,
        symbol: SymbolId,
        at: Target,
        component: usize,
        time: f64,
        key: Option<Key>,
    ) -> Outcome {
        let curve = self.curves(symbol, at)?.get(component);
        let neighbours = curve.map_or_default(|curve| curve.neighbours(time)).into_iter().flatten();
        let realigned = neighbours
            .filter(|key| key.realigned() != *key)
            .map(|key| (key.time, Some(key.realigned())));
        for (time, key) in realigned.chain([(time, key)]) {
            self.change(
                symbol,
                at.child,
                Change::Key { slot: at.slot, component, time, key: key.map(Box::new) },
            )?;
        }
        Ok(())
    }
}
