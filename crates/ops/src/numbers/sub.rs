use tiller_eval::{Cx, Eval, Operator, Result};

/// Subtracts one number from another.
#[derive(Operator)]
#[output(Result, "The difference.")]
pub struct Sub {
    /// The number to subtract from.
    input1: f32,
    /// The number to subtract.
    input2: f32,
}

impl Eval for Sub {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.input1 - self.input2)
    }
}
