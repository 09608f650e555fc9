use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Makes a vector from four numbers.
#[derive(Operator)]
#[output(Result, "The vector.")]
pub struct Vector4 {
    /// The first part.
    x: f32,
    /// The second part.
    y: f32,
    /// The third part.
    z: f32,
    /// The fourth part.
    w: f32,
}

impl Eval for Vector4 {
    type Output = Vec4;

    fn eval(self, _: &mut Cx) -> Result<Vec4> {
        Ok(Vec4::new(self.x, self.y, self.z, self.w))
    }
}
