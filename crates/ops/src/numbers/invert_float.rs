use tiller_eval::{Cx, Eval, Operator, Result};

/// Flips the sign of a number.
#[derive(Operator)]
#[output(Result, "The number, flipped or not.")]
pub struct InvertFloat {
    /// The number.
    #[input(default = 1.0)]
    a: f32,
    /// Whether to flip it.
    #[input(default = true)]
    invert: bool,
}

impl Eval for InvertFloat {
    type Output = f32;

    fn eval(self, _: &mut Cx) -> Result<f32> {
        Ok(if self.invert { -self.a } else { self.a })
    }
}
