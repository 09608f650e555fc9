use std::sync::Arc;

use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};

use super::field::Field;

/// A sphere as a distance field. RaymarchField draws it.
#[derive(Operator)]
#[op(name = "SphereSDF")]
#[output(Result, "The field.")]
pub struct SphereSdf {
    /// Its middle.
    center: Vec3,
    /// Its radius.
    #[input(default = 0.5)]
    radius: f32,
}

impl Eval for SphereSdf {
    type Output = Arc<Field>;

    fn eval(self, _: &mut Cx) -> Result<Arc<Field>> {
        let code = "found = solid(p - value(0).xyz, sd_sphere(p - value(0).xyz, value(0).w));";
        Field::shape(
            code,
            &[self.center.extend(self.radius)],
            self.center,
            Vec3::splat(self.radius),
        )
    }
}
