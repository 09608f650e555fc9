use tiller_eval::{Cx, Eval, Operator, Result};

/// Multiplies two whole numbers.
#[derive(Operator)]
#[output(Result, "The product. It wraps at 32 bits.")]
pub struct MultiplyInt {
    /// The first factor.
    #[input(default = 1)]
    a: i32,
    /// The second factor.
    #[input(default = 1)]
    b: i32,
}

impl Eval for MultiplyInt {
    type Output = i32;

    fn eval(self, _: &mut Cx) -> Result<i32> {
        Ok(self.a.wrapping_mul(self.b))
    }
}
