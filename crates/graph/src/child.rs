//! One use of an operator inside a graph, with everything that is set on it.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{ChildId, Curve, InputDef, SlotId, SymbolId, Type, Value};

/// One use of a symbol. Values and animations on slots that its signature lacks are kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Child {
    pub id: ChildId,
    /// The operator it is a use of.
    pub symbol: SymbolId,
    /// The custom name, by which it can also be addressed.
    pub name: Option<String>,
    /// Its rank among its siblings, which rises with each one added.
    pub order: u32,
    /// The top left corner on the canvas.
    pub position: Vec2,
    /// The inputs that were set; the others follow their defaults.
    pub values: BTreeMap<SlotId, Value>,
    /// The inputs that have keyframes. These win over a value and over a wire.
    pub animations: BTreeMap<SlotId, Animation>,
    pub bypassed: bool,
    pub disabled: bool,
    pub clip: Option<TimeClip>,
}

impl Child {
    /// A child at the origin with nothing set.
    pub fn new(id: ChildId, symbol: SymbolId) -> Self {
        Self {
            id,
            symbol,
            name: None,
            order: 0,
            position: Vec2::ZERO,
            values: BTreeMap::new(),
            animations: BTreeMap::new(),
            bypassed: false,
            disabled: false,
            clip: None,
        }
    }

    /// The value set on an input, if there is one that fits it.
    pub fn stored(&self, input: &InputDef) -> Option<Value> {
        input.conform(self.values.get(&input.id)?)
    }

    /// An input's keyframed value at a time in bars, if it has keyframes that fit it.
    pub fn animated(&self, input: &InputDef, bars: f64) -> Option<Value> {
        self.animations.get(&input.id)?.value_at(input.ty, bars)
    }

    /// An input's value at a time in bars, wires aside: keyframed, else set, else the default.
    pub fn value_at(&self, input: &InputDef, bars: f64) -> Value {
        self.animated(input, bars)
            .or_else(|| self.stored(input))
            .unwrap_or_else(|| input.default.clone())
    }
}

/// The keyframes of one input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Animation {
    /// One curve for each component of the value.
    pub curves: Vec<Curve>,
}

impl Animation {
    /// The value at a time in bars; `None` if `ty` has another number of components.
    pub fn value_at(&self, ty: Type, bars: f64) -> Option<Value> {
        let parts: SmallVec<f64, 4> = self.curves.iter().map(|curve| curve.sample(bars)).collect();
        Value::from_components(ty, &parts)
    }

    /// The times, in order, at which any component has a key.
    pub fn key_times(&self) -> Vec<f64> {
        let mut times: Vec<f64> =
            self.curves.iter().flat_map(Curve::keys).map(|key| key.time).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        times
    }
}

/// The span of the timeline in which a clip runs, and the span of its own time that it plays. All in bars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TimeClip {
    pub start: f64,
    pub end: f64,
    pub source_start: f64,
    pub source_end: f64,
    /// The timeline row. It does not affect the order of drawing.
    #[serde(default)]
    pub layer: i32,
}

impl TimeClip {
    /// Whether the clip runs at this time.
    pub fn contains(&self, bars: f64) -> bool {
        (self.start..self.end).contains(&bars)
    }

    /// The time that the operators feeding the clip see.
    pub fn source_time(&self, bars: f64) -> f64 {
        let length = self.end - self.start;
        let progress = if length == 0.0 { 0.0 } else { (bars - self.start) / length };
        self.source_start + progress * (self.source_end - self.source_start)
    }
}
