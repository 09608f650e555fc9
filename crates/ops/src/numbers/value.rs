use tiller_eval::{Cx, Eval, Operator, Result};

/// A number.
#[derive(Operator)]
#[output(Result, "The number.")]
pub struct Value {
    /// The number.
    float: f32,
}

impl Eval for Value {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.float)
    }
}
