use tiller_eval::{Cx, Eval, Operator, Result};

/// A whole number.
#[derive(Operator)]
#[output(Result, "The number.")]
pub struct IntValue {
    /// The number.
    int: i32,
}

impl Eval for IntValue {
    type Output = i32;

    fn eval(self, _: &mut Cx) -> Result<i32> {
        Ok(self.int)
    }
}
