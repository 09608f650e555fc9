use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Makes a vector from three numbers.
#[derive(Operator)]
#[output(Result, "The vector.")]
pub struct Vector3 {
    /// The first part.
    x: f32,
    /// The second part.
    y: f32,
    /// The third part.
    z: f32,
}

impl Eval for Vector3 {
    type Output = Vec3;

    fn eval(self, _: &mut Cx) -> Result<Vec3> {
        Ok(Vec3::new(self.x, self.y, self.z))
    }
}
