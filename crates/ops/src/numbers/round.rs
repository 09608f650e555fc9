use tiller_eval::{Cx, Eval, Operator, Result};

/// Rounds a number to the nearest step.
#[derive(Operator)]
#[output(Result, "The rounded number.")]
pub struct Round {
    /// The number.
    value: f32,
    /// Steps between one whole number and the next. 0 rounds nothing.
    #[input(default = 1.0)]
    steps_per_unit: f32,
    /// The share of each step that is a slope instead of a jump.
    #[input(range = 0.0..=1.0)]
    round_ratio: f32,
}

impl Eval for Round {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        if self.steps_per_unit == 0.0 {
            return Ok(self.value);
        }
        let steps = self.value * self.steps_per_unit;
        let rounded = if self.round_ratio > 0.0 {
            steps.floor()
                + ((steps - steps.floor() - 0.5) / self.round_ratio.min(1.0) + 0.5).clamp(0.0, 1.0)
        } else {
            steps.round()
        };
        Ok(rounded / self.steps_per_unit)
    }
}
