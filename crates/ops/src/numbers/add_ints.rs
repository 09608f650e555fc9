use tiller_eval::{Cx, Eval, Operator, Result};

/// Adds two whole numbers.
#[derive(Operator)]
#[output(Result, "The sum. It wraps at 32 bits.")]
pub struct AddInts {
    /// The first number.
    input1: i32,
    /// The second number.
    input2: i32,
}

impl Eval for AddInts {
    type Output = i32;

    fn eval(self, _: &mut Cx) -> Result<i32> {
        Ok(self.input1.wrapping_add(self.input2))
    }
}
