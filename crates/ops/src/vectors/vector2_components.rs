use glam::Vec2;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Splits a vector into its two numbers.
#[derive(Operator)]
#[output(X, "The first part.")]
#[output(Y, "The second part.")]
pub struct Vector2Components {
    /// The vector.
    value: Vec2,
}

impl Eval for Vector2Components {
    type Output = (f32, f32);

    fn eval(self, _: &mut Cx) -> Result<(f32, f32)> {
        Ok(self.value.into())
    }
}
