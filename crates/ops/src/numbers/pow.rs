use tiller_eval::{Cx, Eval, Operator, Result};

/// Raises a number to a power.
#[derive(Operator)]
#[output(Result, "The base raised to the power.")]
pub struct Pow {
    /// The base.
    #[input(default = 1.0)]
    value: f32,
    /// The power.
    #[input(default = 1.0)]
    exponent: f32,
}

impl Eval for Pow {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.value.powf(self.exponent))
    }
}
