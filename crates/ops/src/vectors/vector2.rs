use glam::Vec2;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Makes a vector from two numbers.
#[derive(Operator)]
#[output(Result, "The vector.")]
pub struct Vector2 {
    /// The first part.
    x: f32,
    /// The second part.
    y: f32,
}

impl Eval for Vector2 {
    type Output = Vec2;

    fn eval(self, _: &mut Cx) -> Result<Vec2> {
        Ok(Vec2::new(self.x, self.y))
    }
}
