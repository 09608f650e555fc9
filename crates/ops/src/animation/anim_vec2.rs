use glam::Vec2;
use tiller_eval::{Cx, Eval, Operator, Result};

use super::clock::{SpeedFactor, time_or};
use super::wave::{Shape, Wave};

/// An AnimValue for each part of a Vector2.
#[derive(Operator)]
#[output(Result, "The vector now.")]
pub struct AnimVec2 {
    /// Takes the place of the time while it is wired or keyframed.
    #[input(unit = "bars")]
    override_time: Option<f32>,
    /// The shape of one cycle.
    #[input(default = Shape::Ramps)]
    shape: Shape,
    /// Cycles in a bar, for each part.
    #[input(default = Vec2::ONE)]
    rates: Vec2,
    /// Multiplies every rate.
    #[input(default = 1.0)]
    rate_factor: f32,
    /// Shifts each part in time.
    #[input(unit = "bars")]
    phases: Vec2,
    /// Multiplies the shape, for each part.
    #[input(default = Vec2::ONE)]
    amplitudes: Vec2,
    /// Multiplies every amplitude.
    #[input(default = 1.0)]
    amplitude_factor: f32,
    /// Added to the result.
    offsets: Vec2,
    /// Leans the shape to its low or high end. 0.5 changes nothing.
    #[input(default = 0.5, range = 0.0..=1.0)]
    bias: f32,
    /// The share of each cycle that the shape takes. It holds for the rest.
    #[input(default = 1.0, range = 0.0..=1.0)]
    ratio: f32,
    /// Multiplies the rate by the variable SpeedFactorA or SpeedFactorB, where that is set.
    #[input(default = SpeedFactor::FactorA)]
    allow_speed_factor: SpeedFactor,
}

impl Eval for AnimVec2 {
    type Output = Vec2;

    fn eval(self, cx: &mut Cx) -> Result<Vec2> {
        let rates = self.rates * self.rate_factor * self.allow_speed_factor.read(cx) as f32;
        let wave = Wave { shape: self.shape, ratio: self.ratio, bias: self.bias };
        let shaped = wave.per_axis(
            time_or(self.override_time, cx),
            rates.to_array(),
            self.phases.to_array(),
        );
        Ok(Vec2::from(shaped) * self.amplitudes * self.amplitude_factor + self.offsets)
    }
}
