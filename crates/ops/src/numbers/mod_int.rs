use tiller_eval::{Cx, Eval, Operator, Result};

/// The remainder of dividing whole numbers.
#[derive(Operator)]
#[output(Result, "The remainder, or 0 if Mod is 0.")]
pub struct ModInt {
    /// The number to divide. The result has its sign.
    value: i32,
    /// The divisor.
    #[input(name = "Mod", default = 1)]
    divisor: i32,
}

impl Eval for ModInt {
    type Output = i32;

    fn eval(self, _: &mut Cx) -> Result<i32> {
        Ok(self.value.checked_rem(self.divisor).unwrap_or(0))
    }
}
