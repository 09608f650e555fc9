use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};

use super::field::{Field, FieldBuilder};

/// Colours the surface of a field.
#[derive(Operator)]
#[op(name = "SetSDFMaterial")]
#[output(Result, "The field.")]
pub struct SetSdfMaterial {
    /// The field.
    sdf_field: Arc<Field>,
    /// Another field, whose colour at each place multiplies Color.
    color_field: Option<Arc<Field>>,
    /// The colour.
    #[input(default = Vec4::ONE, range = 0.0..=1.0, color)]
    color: Vec4,
}

impl Eval for SetSdfMaterial {
    type Output = Arc<Field>;

    fn eval(self, _: &mut Cx) -> Result<Arc<Field>> {
        let mut builder = FieldBuilder::default().code("var color = value(0);", &[self.color])?;
        if let Some(colors) = &self.color_field {
            builder = builder.field(colors)?.code("color *= found.color;", &[])?;
        }
        builder
            .field(&self.sdf_field)?
            .code("found.color = color;", &[])?
            .finish(self.sdf_field.corners())
    }
}
