use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Splits a vector into its three numbers.
#[derive(Operator)]
#[output(X, "The first part.")]
#[output(Y, "The second part.")]
#[output(Z, "The third part.")]
pub struct Vector3Components {
    /// The vector.
    value: Vec3,
}

impl Eval for Vector3Components {
    type Output = (f32, f32, f32);

    fn eval(self, _: &mut Cx) -> Result<Self::Output> {
        Ok(self.value.into())
    }
}
