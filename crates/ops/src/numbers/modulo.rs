use tiller_eval::{Cx, Eval, Operator, Result};

use crate::math::wrap;

/// Wraps a number into a range that starts at 0.
#[derive(Operator)]
#[output(Result, "The remainder, or 0 if ModuloValue is 0.")]
pub struct Modulo {
    /// The number to wrap.
    value: f32,
    /// The end of the range. The result has its sign.
    #[input(default = 1.0)]
    modulo_value: f32,
}

impl Eval for Modulo {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(wrap(self.value, self.modulo_value))
    }
}
