use tiller_eval::{Cx, Eval, Operator, Result};

/// Divides one number by another.
#[derive(Operator)]
#[output(Result, "The quotient, or NaN if B is 0.")]
pub struct Div {
    /// The number to divide.
    #[input(default = 1.0)]
    a: f32,
    /// The divisor.
    #[input(default = 1.0)]
    b: f32,
}

impl Eval for Div {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(if self.b == 0.0 { f32::NAN } else { self.a / self.b })
    }
}
