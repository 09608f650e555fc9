use tiller_eval::{Cx, Eval, Operator, Result};

/// Drops the sign of a number.
#[derive(Operator)]
#[output(Result, "Its distance from 0.")]
pub struct Abs {
    /// The number.
    value: f32,
}

impl Eval for Abs {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.value.abs())
    }
}
