use std::sync::Arc;

use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};

use super::field::Field;

/// A box as a distance field. RaymarchField draws it.
#[derive(Operator)]
#[op(name = "BoxSDF")]
#[output(Result, "The field.")]
pub struct BoxSdf {
    /// Its middle.
    center: Vec3,
    /// The lengths of its edges.
    #[input(default = Vec3::ONE)]
    size: Vec3,
    /// Multiplies Size.
    #[input(default = 1.0)]
    uniform_scale: f32,
    /// Rounds the edges without enlarging the box.
    #[input(default = 0.05)]
    edge_radius: f32,
}

impl Eval for BoxSdf {
    type Output = Arc<Field>;

    fn eval(self, _: &mut Cx) -> Result<Arc<Field>> {
        let code =
            "found = solid(p - value(0).xyz, sd_box(p - value(0).xyz, value(1).xyz, value(1).w));";
        let half_size = self.size * self.uniform_scale / 2.0;
        Field::shape(
            code,
            &[self.center.extend(0.0), half_size.extend(self.edge_radius)],
            self.center,
            half_size,
        )
    }
}
