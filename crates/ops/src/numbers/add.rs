use tiller_eval::{Cx, Eval, Operator, Result};

/// Adds two numbers.
#[derive(Operator)]
#[output(Result, "The sum.")]
pub struct Add {
    /// The first number.
    input1: f32,
    /// The second number.
    input2: f32,
}

impl Eval for Add {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.input1 + self.input2)
    }
}
