//! Keyframe curves, sampled by TiXL's rules.

use serde::{Deserialize, Serialize};

/// How a curve arrives at or leaves a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    /// Holds the value until the next key.
    Constant,
    /// Aims at the neighbouring key.
    #[default]
    Linear,
    /// `Cubic`, flattened so that it does not overshoot.
    Smooth,
    /// Parallel to the line through both neighbours; flat at the ends.
    Cubic,
    /// Flat.
    Horizontal,
    /// Keeps the key's own angle.
    Tangent,
}

impl Interpolation {
    /// Every member, with its name in JSON.
    pub const NAMES: [(&str, Self); 6] = [
        ("Constant", Self::Constant),
        ("Linear", Self::Linear),
        ("Smooth", Self::Smooth),
        ("Cubic", Self::Cubic),
        ("Horizontal", Self::Horizontal),
        ("Tangent", Self::Tangent),
    ];
}

/// What a curve does before its first key or after its last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extrapolation {
    /// Holds the end value.
    #[default]
    Constant,
    /// Repeats.
    Cycle,
    /// Repeats, each period starting where the last ended.
    CycleWithOffset,
    /// Runs back and forth.
    Oscillate,
}

impl Extrapolation {
    /// Every member, with its name in JSON.
    pub const NAMES: [(&str, Self); 4] = [
        ("Constant", Self::Constant),
        ("Cycle", Self::Cycle),
        ("CycleWithOffset", Self::CycleWithOffset),
        ("Oscillate", Self::Oscillate),
    ];
}

/// One side of a key.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handle {
    pub interpolation: Interpolation,
    /// Radians; the slope is its tangent, in value per bar. `None` follows from the interpolation and the neighbours.
    pub angle: Option<f64>,
    /// On a weighted key, the handle's reach: 1 is a third of the way to the neighbour.
    pub tension: f64,
}

impl From<Interpolation> for Handle {
    fn from(interpolation: Interpolation) -> Self {
        Self { interpolation, angle: None, tension: 1.0 }
    }
}

/// A value at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    /// In bars.
    pub time: f64,
    pub value: f64,
    pub incoming: Handle,
    pub outgoing: Handle,
    /// Whether the handles' tensions apply.
    pub weighted: bool,
    /// Whether an editor moves the two handles separately.
    pub broken_tangents: bool,
}

impl Key {
    /// A key with the same interpolation on both sides.
    pub fn new(time: f64, value: f64, interpolation: Interpolation) -> Self {
        let handle = interpolation.into();
        let time = Self::snap(time);
        Self {
            time,
            value,
            incoming: handle,
            outgoing: handle,
            weighted: false,
            broken_tangents: false,
        }
    }

    /// Rounds a time to the four decimals at which keys are stored and curves sampled.
    pub fn snap(bars: f64) -> f64 {
        if bars.abs() < 1e9 { (bars * 1e4).round() / 1e4 + 0.0 } else { bars }
    }

    /// This key with its angles following the neighbours again, except where they are set as `Tangent`.
    pub(crate) fn realigned(mut self) -> Self {
        for handle in [&mut self.incoming, &mut self.outgoing] {
            handle.angle = handle.angle.filter(|_| handle.interpolation == Interpolation::Tangent);
        }
        self
    }
}

/// A number over time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    /// Before the first key.
    pub pre: Extrapolation,
    /// After the last key.
    pub post: Extrapolation,
    keys: Vec<Key>,
}

impl Curve {
    /// A curve through these keys, given in any order. Of two at one time the later one stays.
    pub fn new(keys: impl IntoIterator<Item = Key>) -> Self {
        let mut keys: Vec<Key> =
            keys.into_iter().map(|key| Key { time: Key::snap(key.time), ..key }).collect();
        keys.reverse();
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        keys.dedup_by_key(|key| key.time);
        Self { keys, ..Self::default() }
    }

    /// The line from (0, 0) to (1, 1).
    pub fn ramp() -> Self {
        Self::new([0.0, 1.0].map(|at| Key::new(at, at, Interpolation::Linear)))
    }

    /// The keys, by time.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The key at this time, if there is one.
    pub fn key_at(&self, bars: f64) -> Option<&Key> {
        self.search(bars).ok().map(|index| &self.keys[index])
    }

    /// Puts a key at this time, or removes the one there. Returns the key that was there.
    pub fn set_key(&mut self, bars: f64, key: Option<Key>) -> Option<Key> {
        match (self.search(bars), key.map(|key| Key { time: Key::snap(bars), ..key })) {
            (Ok(index), Some(key)) => Some(std::mem::replace(&mut self.keys[index], key)),
            (Ok(index), None) => Some(self.keys.remove(index)),
            (Err(index), Some(key)) => {
                self.keys.insert(index, key);
                None
            }
            (Err(_), None) => None,
        }
    }

    /// The nearest keys strictly before and after a time.
    pub fn neighbours(&self, bars: f64) -> [Option<Key>; 2] {
        let (before, after) =
            self.search(bars).map_or_else(|gap| (gap, gap), |index| (index, index + 1));
        [self.keys[..before].last().copied(), self.keys.get(after).copied()]
    }

    fn search(&self, bars: f64) -> Result<usize, usize> {
        let time = Key::snap(bars);
        self.keys.binary_search_by(|key| key.time.total_cmp(&time))
    }

    /// The value at a time in bars. A curve without keys gives 0.
    pub fn sample(&self, bars: f64) -> f64 {
        let (Some(first), Some(last)) = (self.keys.first(), self.keys.last()) else { return 0.0 };
        let time = Key::snap(bars);
        let span = last.time - first.time;
        let outside = match time {
            _ if span <= 0.0 || !time.is_finite() => Extrapolation::Constant,
            _ if time < first.time => self.pre,
            _ if time > last.time => self.post,
            _ => Extrapolation::Constant,
        };
        // Counting in whole ticks keeps period boundaries exact.
        let (ticks, period) = (((time - first.time) * 1e4).round(), (span * 1e4).round());
        let (cycles, phase) = (ticks.div_euclid(period), ticks.rem_euclid(period) / 1e4);
        match outside {
            Extrapolation::Constant => self.between_keys(time),
            Extrapolation::CycleWithOffset => {
                self.between_keys(first.time + phase) + cycles * (last.value - first.value)
            }
            Extrapolation::Oscillate if cycles % 2.0 != 0.0 => self.between_keys(last.time - phase),
            Extrapolation::Cycle | Extrapolation::Oscillate => {
                self.between_keys(first.time + phase)
            }
        }
    }

    fn between_keys(&self, time: f64) -> f64 {
        let time = Key::snap(time);
        let next = self.keys.partition_point(|key| key.time <= time);
        let (a, b) = match (self.keys[..next].last(), self.keys.get(next)) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => return a.or(b).map_or(0.0, |end| end.value),
        };
        let width = b.time - a.time;
        let t = (time - a.time) / width;
        match (a.outgoing.interpolation, b.outgoing.interpolation) {
            (Interpolation::Constant, _) => a.value,
            (Interpolation::Linear, Interpolation::Linear) => a.value + (b.value - a.value) * t,
            _ => {
                let reach = |key: &Key, handle: &Handle| {
                    if key.weighted { handle.tension.clamp(0.0, 3.0) } else { 1.0 }
                };
                let (leave, arrive) = (reach(a, &a.outgoing) / 3.0, reach(b, &b.incoming) / 3.0);
                let along = if a.weighted || b.weighted {
                    solve([0.0, leave, 1.0 - arrive, 1.0], t)
                } else {
                    t
                };
                let rise = self.slope(next - 1, &a.outgoing, b) * width * leave;
                let fall = self.slope(next, &b.incoming, a) * width * arrive;
                bezier([a.value, a.value + rise, b.value - fall, b.value], along)
            }
        }
    }

    /// The slope of one side of a key, which faces `neighbour`.
    fn slope(&self, index: usize, handle: &Handle, neighbour: &Key) -> f64 {
        let secant = |a: &Key, b: &Key| (b.value - a.value) / (b.time - a.time);
        let key = &self.keys[index];
        let around = self.keys[..index].last().zip(self.keys.get(index + 1));
        match (handle.angle, handle.interpolation, around) {
            (Some(angle), ..) => angle.tan(),
            (_, Interpolation::Linear | Interpolation::Constant, _) => secant(key, neighbour),
            (_, Interpolation::Cubic, Some((before, after))) => secant(before, after),
            (_, Interpolation::Smooth, Some((before, after))) => {
                let (left, right) = (secant(before, key), secant(key, after));
                let limit =
                    if left * right > 0.0 { 3.0 * left.abs().min(right.abs()) } else { 0.0 };
                secant(before, after).max(-limit).min(limit)
            }
            _ => 0.0,
        }
    }
}

/// De Casteljau's form, which is exact at the ends and on flat stretches: an int must not truncate to one less.
fn bezier([a, b, c, d]: [f64; 4], t: f64) -> f64 {
    let mix = |from: f64, to: f64| from + (to - from) * t;
    mix(mix(mix(a, b), mix(b, c)), mix(mix(b, c), mix(c, d)))
}

/// The parameter at which a rising Bézier reaches `target`.
fn solve(points: [f64; 4], target: f64) -> f64 {
    (2..40).fold(0.5, |t, halvings| t + 0.5f64.powi(halvings).copysign(target - bezier(points, t)))
}
