//! How animated operators get their time, and the frame before.

use tiller_eval::{Choice, Cx};

/// The override if there is one, and otherwise the local time in bars.
pub fn time_or(override_time: Option<f32>, cx: &mut Cx) -> f64 {
    override_time.map_or_else(|| cx.time(), f64::from)
}

/// What `value` was in the last frame. This is all the state that the operator can have.
pub fn previous<T: Copy + Send + Sync + 'static>(cx: &mut Cx, value: T) -> Option<T> {
    cx.keep(value);
    cx.recall::<T>().map(|(previous, _)| *previous)
}

/// The variable that a performer speeds a group of animations up with.
#[derive(Choice, Clone, Copy, PartialEq)]
pub enum SpeedFactor {
    None,
    FactorA,
    FactorB,
}

impl SpeedFactor {
    pub fn read(self, cx: &mut Cx) -> f64 {
        let factor = match self {
            Self::None => None,
            Self::FactorA => cx.float_variable("SpeedFactorA"),
            Self::FactorB => cx.float_variable("SpeedFactorB"),
        };
        factor.map_or(1.0, f64::from)
    }
}
