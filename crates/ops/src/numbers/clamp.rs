use tiller_eval::{Cx, Eval, Operator, Result};

/// Keeps a number inside a range.
#[derive(Operator)]
#[output(Result, "The limited number.")]
pub struct Clamp {
    /// The number.
    value: f32,
    /// The lowest result.
    min: f32,
    /// The highest result. It wins where it is below Min.
    #[input(default = 1.0)]
    max: f32,
}

impl Eval for Clamp {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.value.max(self.min).min(self.max))
    }
}
