use std::sync::Arc;

use glam::{Mat4, Vec3, Vec4};
use tiller_eval::{Cx, Eval, Halt, Operator, Result};

use super::field::{Field, FieldBuilder};
use crate::drawing::placement;

/// Moves, turns, scales and shears a field.
#[derive(Operator)]
#[output(Result, "The field.")]
pub struct TransformField {
    /// The field.
    input_field: Arc<Field>,
    /// Moves it.
    translation: Vec3,
    /// Turns it about Z, then X, then Y.
    #[input(unit = "degrees")]
    rotation: Vec3,
    /// Stretches it. Distances are then only estimates, so lower RaymarchField's StepSize if holes appear.
    #[input(default = Vec3::ONE)]
    scale: Vec3,
    /// Scales it evenly.
    #[input(default = 1.0)]
    uniform_scale: f32,
    /// Leans X by Y, X by Z, and Y by Z.
    shear: Vec3,
    /// The point that it turns and scales about.
    pivot: Vec3,
}

impl Eval for TransformField {
    type Output = Arc<Field>;

    fn eval(self, _: &mut Cx) -> Result<Arc<Field>> {
        let shear = Mat4::from_cols(
            Vec4::X,
            Vec4::new(self.shear.x, 1.0, 0.0, 0.0),
            Vec4::new(self.shear.y, self.shear.z, 1.0, 0.0),
            Vec4::W,
        );
        let transform =
            placement(self.translation, self.rotation, self.scale * self.uniform_scale, self.pivot)
                * shear;
        let rows = transform
            .try_inverse()
            .ok_or_else(|| Halt::invalid("Scale", "a field cannot be scaled to nothing"))?
            .transpose();
        FieldBuilder::default()
            .code(
                "let outside = p; p = vec4f(p, 1.0) * mat3x4f(value(0), value(1), value(2));",
                &[rows.x_axis, rows.y_axis, rows.z_axis],
            )?
            .field(&self.input_field)?
            .code(
                "p = outside; found.distance *= value(0).x;",
                &[Vec4::splat(self.uniform_scale.abs())],
            )?
            .finish(self.input_field.corners().map(|corner| transform.transform_point3(corner)))
    }
}
