use std::sync::Arc;

use glam::{DMat3, Mat3, Mat4, Vec3, Vec4};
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
    /// Stretches it. The more unevenly, the more of RaymarchField's MaxSteps it needs.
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
        let inverse = transform
            .try_inverse()
            .ok_or_else(|| Halt::invalid("Scale", "a field cannot be scaled to nothing"))?;
        let rows = inverse.transpose();
        // The surface may be as near as the least stretch makes it, and a ray must not step over it.
        let least_stretch = greatest_stretch(inverse).recip();
        let evenness = least_stretch / greatest_stretch(transform);
        FieldBuilder::default()
            .code(
                "let outside = p; p = vec4f(p, 1.0) * mat3x4f(value(0), value(1), value(2));",
                &[rows.x_axis, rows.y_axis, rows.z_axis],
            )?
            .field(&self.input_field)?
            .code(
                "p = outside; found.distance *= value(0).x; found.least_slope *= value(0).y;",
                &[Vec4::new(least_stretch, evenness, 0.0, 0.0)],
            )?
            .finish(self.input_field.corners().map(|corner| transform.transform_point3(corner)))
    }
}

/// The most that `transform` lengthens any vector: its largest singular value, by power iteration.
fn greatest_stretch(transform: Mat4) -> f32 {
    let linear = Mat3::from_mat4(transform).as_dmat3();
    let squares = linear.transpose() * linear;
    let trace = |matrix: DMat3| matrix.diagonal().element_sum();
    let power = (0..24).fold(squares, |power, _| power * power / trace(power * power));
    trace(power * squares).sqrt() as f32
}
