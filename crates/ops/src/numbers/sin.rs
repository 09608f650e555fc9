use tiller_eval::{Cx, Eval, Operator, Result};

/// A sine wave over a number.
#[derive(Operator)]
#[output(Result, "The wave at that position.")]
pub struct Sin {
    /// The position on the wave.
    #[input(unit = "radians")]
    input: f32,
    /// Divides the input: the wave repeats every 2π times this.
    #[input(default = 1.0)]
    period: f32,
    /// Shifts the wave.
    #[input(unit = "radians")]
    phase: f32,
    /// The height of the wave.
    #[input(default = 1.0)]
    amplitude: f32,
    /// Added to the result.
    offset: f32,
}

impl Eval for Sin {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok((self.input / self.period + self.phase).sin() * self.amplitude + self.offset)
    }
}
