use tiller_eval::{Choice, Cx, Eval, Operator, Result};

use super::clock::{SpeedFactor, time_or};
use super::wave::{Shape, Wave};
use crate::math::value_noise;

/// An older AnimValue, with its shapes in another order.
#[derive(Operator)]
#[op(name = "_AnimValueOld")]
#[output(Result, "The number now.")]
pub struct AnimValueOld {
    /// The shape of one cycle. Random, Endless and Noise take no Phase or Bias.
    shape: OldShape,
    /// Cycles in a bar.
    #[input(default = 1.0)]
    rate: f32,
    /// The share of each cycle that the shape takes. It holds for the rest.
    #[input(default = 1.0, range = 0.0..=2.0)]
    ratio: f32,
    /// Shifts the cycles.
    #[input(unit = "cycles")]
    phase: f32,
    /// Multiplies the shape.
    #[input(default = 1.0)]
    amplitude: f32,
    /// Added to the result.
    offset: f32,
    /// Leans the shape to its low or high end. 0.5 changes nothing.
    #[input(default = 0.5, range = 0.0..=1.0)]
    bias: f32,
    /// Takes the place of the time while it is wired or keyframed.
    #[input(unit = "bars")]
    override_time: Option<f32>,
    /// Multiplies the rate by the variable SpeedFactorA or SpeedFactorB, where that is set.
    #[input(default = SpeedFactor::FactorA)]
    allow_speed_factor: SpeedFactor,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum OldShape {
    Ramps,
    Saws,
    Wave,
    Square,
    ZigZag,
    Random,
    Endless,
    Noise,
    KickSaws,
}

impl Eval for AnimValueOld {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        let cycles = time_or(self.override_time, cx)
            * f64::from(self.rate)
            * self.allow_speed_factor.read(cx);
        let shaped = |shape| {
            Wave { shape, ratio: self.ratio, bias: self.bias }.at(cycles + f64::from(self.phase), 0)
        };
        let value = match self.shape {
            OldShape::Ramps => shaped(Shape::Ramps),
            OldShape::Saws => shaped(Shape::Saws),
            OldShape::Wave => shaped(Shape::Wave),
            OldShape::Square => shaped(Shape::Square),
            OldShape::ZigZag => shaped(Shape::ZigZag),
            OldShape::KickSaws => shaped(Shape::KickSaws),
            OldShape::Random => Wave { shape: Shape::Random, ratio: 1.0, bias: 0.5 }.at(cycles, 0),
            OldShape::Endless => cycles as f32,
            OldShape::Noise => value_noise(cycles as f32, 1.0, 5, 42),
        };
        Ok(value * self.amplitude + self.offset)
    }
}
