use tiller_eval::{Cx, Eval, Operator, Result};

/// Rises smoothly from 0 to 1 as a number crosses a range.
#[derive(Operator)]
#[output(Result, "From 0 to 1.")]
pub struct SmoothStep {
    /// Where the rise starts.
    min: f32,
    /// Where the rise ends.
    #[input(default = 1.0)]
    max: f32,
    /// The number.
    #[input(default = 1.0)]
    value: f32,
}

impl Eval for SmoothStep {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        if self.min == self.max {
            return Ok(f32::from(self.value >= self.max));
        }
        let share = ((self.value - self.min) / (self.max - self.min)).clamp(0.0, 1.0);
        Ok(share * share * (3.0 - 2.0 * share))
    }
}
