use std::sync::Arc;

use glam::{Vec3, Vec4};
use tiller_eval::{Choice, Cx, Eval, Operator, Result};

use super::field::Field;

/// A ring as a distance field. RaymarchField draws it.
#[derive(Operator)]
#[op(name = "TorusSDF")]
#[output(Result, "The field.")]
pub struct TorusSdf {
    /// Its middle.
    center: Vec3,
    /// From the middle to the centre of the tube.
    #[input(default = 1.0)]
    radius: f32,
    /// The radius of the tube.
    #[input(default = 0.5)]
    thickness: f32,
    /// The axis through the hole.
    #[input(default = Axis::Z)]
    axis: Axis,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Axis {
    X,
    Y,
    Z,
}

impl Eval for TorusSdf {
    type Output = Arc<Field>;

    fn eval(self, _: &mut Cx) -> Result<Arc<Field>> {
        let (swizzle, across) = match self.axis {
            Axis::X => ("yzx", Vec3::X),
            Axis::Y => ("zxy", Vec3::Y),
            Axis::Z => ("xyz", Vec3::Z),
        };
        let code = format!(
            "let q = p - value(0).xyz; found = solid(q, sd_torus(q.{swizzle}, value(1).x, value(1).y));"
        );
        let values = [self.center.extend(0.0), Vec4::new(self.radius, self.thickness, 0.0, 0.0)];
        Field::shape(
            &code,
            &values,
            self.center,
            (1.0 - across) * self.radius.abs() + self.thickness.abs(),
        )
    }
}
