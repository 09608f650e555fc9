use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Multiplies two vectors part by part.
#[derive(Operator)]
#[output(Result, "The scaled vector.")]
pub struct ScaleVector3 {
    /// The vector.
    #[input(default = Vec3::ONE)]
    a: Vec3,
    /// A factor for each part.
    #[input(default = Vec3::ONE)]
    b: Vec3,
    /// A factor for all parts.
    #[input(default = 1.0)]
    scale_uniform: f32,
}

impl Eval for ScaleVector3 {
    type Output = Vec3;

    fn eval(self, _: &mut Cx) -> Result<Vec3> {
        Ok(self.a * self.b * self.scale_uniform)
    }
}
