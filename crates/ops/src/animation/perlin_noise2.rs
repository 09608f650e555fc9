use glam::Vec2;
use tiller_eval::{Cx, Eval, Operator, Result};

use super::clock::time_or;
use super::wave::noise_per_axis;

/// A Vector2 that wanders smoothly in time.
#[derive(Operator)]
#[output(Result, "The vector now.")]
pub struct PerlinNoise2 {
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
    /// Multiplies each axis.
    #[input(name = "AmplitudeXY", default = Vec2::ONE)]
    amplitude_xy: Vec2,
    /// Added to the result.
    offset: Vec2,
    /// Multiplies every axis.
    #[input(default = 1.0)]
    amplitude: f32,
    /// The low end of the swing.
    #[input(default = Vec2::splat(-1.0))]
    range_min: Vec2,
    /// The high end of the swing.
    #[input(default = Vec2::ONE)]
    range_max: Vec2,
    /// Moves the middle of the swing: gain (X) and bias (Y). 0.5 changes nothing.
    #[input(default = Vec2::splat(0.5), range = 0.0..=1.0)]
    bias_and_gain: Vec2,
    /// Picks the noise.
    seed: i32,
}

impl Eval for PerlinNoise2 {
    type Output = Vec2;

    fn eval(self, cx: &mut Cx) -> Result<Vec2> {
        let time = time_or(self.override_time, cx) as f32 + self.phase;
        let shares = Vec2::from(noise_per_axis(
            time,
            self.frequency,
            self.octaves,
            self.seed,
            self.bias_and_gain,
        ));
        let ranged = self.range_min + (self.range_max - self.range_min) * shares;
        Ok(ranged * self.amplitude_xy * self.amplitude + self.offset)
    }
}
