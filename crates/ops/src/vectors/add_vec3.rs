use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};

/// Adds two vectors.
#[derive(Operator)]
#[output(Result, "The sum.")]
pub struct AddVec3 {
    /// The first vector.
    input1: Vec3,
    /// The second vector.
    input2: Vec3,
}

impl Eval for AddVec3 {
    type Output = Vec3;

    fn eval(self, _: &mut Cx) -> Result<Vec3> {
        Ok(self.input1 + self.input2)
    }
}
