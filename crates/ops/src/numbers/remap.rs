use glam::Vec2;
use tiller_eval::{Choice, Cx, Eval, Operator, Result};

use crate::math::{gain_and_bias, wrap};

/// Maps a number from one range to another.
#[derive(Operator)]
#[output(Result, "The mapped number.")]
pub struct Remap {
    /// The number.
    value: f32,
    /// The value that gives RangeOutMin.
    range_in_min: f32,
    /// The value that gives RangeOutMax.
    #[input(default = 1.0)]
    range_in_max: f32,
    /// The start of the new range.
    range_out_min: f32,
    /// The end of the new range.
    #[input(default = 1.0)]
    range_out_max: f32,
    /// Gain (X) steepens or flattens the middle, and bias (Y) leans to one end. 0.5 changes nothing.
    #[input(default = Vec2::splat(0.5), range = 0.0..=1.0)]
    bias_and_gain: Vec2,
    /// Outside the range: go on, stop at its ends, or wrap by its width.
    mode: Outside,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Outside {
    Normal,
    Clamped,
    Modulo,
}

impl Eval for Remap {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        let share = (self.value - self.range_in_min) / (self.range_in_max - self.range_in_min);
        let share = if share > 0.0 && share < 1.0 {
            gain_and_bias(share, self.bias_and_gain)
        } else {
            share
        };
        let (start, end) = (self.range_out_min, self.range_out_max);
        let mapped = start + (end - start) * share;
        Ok(match self.mode {
            Outside::Normal => mapped,
            Outside::Clamped => mapped.max(start.min(end)).min(start.max(end)),
            Outside::Modulo => wrap(mapped, (end - start).abs()),
        })
    }
}
