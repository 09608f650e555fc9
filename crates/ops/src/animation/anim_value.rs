use tiller_eval::{Cx, Eval, FRAME_RATE, Operator, Result};

use super::clock::{SpeedFactor, previous, time_or};
use super::wave::{Shape, Wave};

/// A number that repeats in time: a ramp, a wave, noise or steps.
#[derive(Operator)]
#[op(stateful_if(override_time))]
#[output(Result, "The number now.")]
#[output(WasHit, "True in the first frame of each cycle.")]
pub struct AnimValue {
    /// Takes the place of the time while it is wired or keyframed.
    #[input(unit = "bars")]
    override_time: Option<f32>,
    /// The shape of one cycle.
    #[input(default = Shape::Ramps)]
    shape: Shape,
    /// Cycles in a bar.
    #[input(default = 1.0, range = -5.0..=5.0)]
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
    /// Multiplies the rate by the variable SpeedFactorA or SpeedFactorB, where that is set.
    #[input(default = SpeedFactor::FactorA)]
    allow_speed_factor: SpeedFactor,
}

impl Eval for AnimValue {
    type Output = (f32, bool);

    fn eval(self, cx: &mut Cx) -> Result<(f32, bool)> {
        let rate = f64::from(self.rate) * self.allow_speed_factor.read(cx);
        let cycles_at = |time: f64| time * rate + f64::from(self.phase);
        let time = time_or(self.override_time, cx);
        // The clock's last frame can be worked out, but a wire's has to be remembered.
        let before = if self.override_time.is_some() {
            previous(cx, time).unwrap_or(time)
        } else {
            time - 1.0 / (cx.seconds(1.0) * FRAME_RATE)
        };
        let wave = Wave { shape: self.shape, ratio: self.ratio, bias: self.bias };
        Ok((
            wave.at(cycles_at(time), 0) * self.amplitude + self.offset,
            cycles_at(time).trunc() != cycles_at(before).trunc(),
        ))
    }
}
