use tiller_eval::{Cx, Eval, Operator, Result};

/// Turns a whole number into a float.
#[derive(Operator)]
#[output(Result, "The same number.")]
pub struct IntToFloat {
    /// The whole number.
    int_value: i32,
}

impl Eval for IntToFloat {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.int_value as f32)
    }
}
