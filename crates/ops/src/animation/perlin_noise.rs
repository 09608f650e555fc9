use glam::Vec2;
use tiller_eval::{Cx, Eval, Operator, Result};

use super::clock::time_or;
use crate::math::{gain_and_bias, value_noise};

/// A number that wanders smoothly in time.
#[derive(Operator)]
#[output(Result, "The number now.")]
pub struct PerlinNoise {
    /// Takes the place of the time while it is wired or keyframed.
    #[input(unit = "bars")]
    override_time: Option<f32>,
    /// Added to the time.
    #[input(unit = "bars")]
    phase: f32,
    /// Turns of the coarsest layer in a bar.
    #[input(default = 1.0)]
    frequency: f32,
    /// One more than the layers of ever finer detail, so 1 stands still.
    #[input(default = 4, range = 1..=20)]
    octaves: i32,
    /// Multiplies the swing.
    #[input(default = 1.0)]
    amplitude: f32,
    /// The low end of the swing.
    range_min: f32,
    /// The high end of the swing.
    #[input(default = 1.0)]
    range_max: f32,
    /// Gain (X) steepens or flattens the middle, and bias (Y) leans to one end. 0.5 changes nothing.
    #[input(default = Vec2::splat(0.5), range = 0.0..=1.0)]
    bias_and_gain: Vec2,
    /// Picks the noise.
    seed: i32,
}

impl Eval for PerlinNoise {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        let time = time_or(self.override_time, cx) as f32 + self.phase;
        let share = (1.37 * value_noise(time, self.frequency, self.octaves, self.seed) + 1.0) / 2.0;
        Ok(self.range_min
            + gain_and_bias(share, self.bias_and_gain)
                * self.amplitude
                * (self.range_max - self.range_min))
    }
}
