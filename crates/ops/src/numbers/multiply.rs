use tiller_eval::{Cx, Eval, Operator, Result};

/// Multiplies two numbers.
#[derive(Operator)]
#[output(Result, "The product.")]
pub struct Multiply {
    /// The first factor.
    #[input(default = 1.0)]
    a: f32,
    /// The second factor.
    #[input(default = 1.0)]
    b: f32,
}

impl Eval for Multiply {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(self.a * self.b)
    }
}
