use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Splits a vector into its four numbers.
#[derive(Operator)]
#[output(X, "The first part.")]
#[output(Y, "The second part.")]
#[output(Z, "The third part.")]
#[output(W, "The fourth part.")]
pub struct Vector4Components {
    /// The vector.
    #[input(default = Vec4::ONE)]
    value: Vec4,
}

impl Eval for Vector4Components {
    type Output = (f32, f32, f32, f32);

    fn eval(self, _: &mut Cx) -> Result<Self::Output> {
        Ok(self.value.into())
    }
}
