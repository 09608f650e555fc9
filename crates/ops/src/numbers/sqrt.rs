use tiller_eval::{Cx, Eval, Operator, Result};

/// Takes the square root of a number.
#[derive(Operator)]
#[output(Result, "The root, or NaN for a negative number.")]
pub struct Sqrt {
    /// The number.
    #[input(default = 1.0)]
    value: f32,
}

impl Eval for Sqrt {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.value.sqrt())
    }
}
