use tiller_eval::{Cx, Eval, Operator, Result};

/// Rounds a number down.
#[derive(Operator)]
#[output(Result, "The largest whole number that is not above it.")]
pub struct Floor {
    /// The number.
    #[input(default = 29.0)]
    value: f32,
}

impl Eval for Floor {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.value.floor())
    }
}
