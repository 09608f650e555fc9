use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Command, Mesh};

use super::style::{Shading, lit_style};
use crate::drawing::{BlendMode, CullMode, FillMode, mesh_sampling};
use crate::pass::{Filter, Wrap};

/// Draws a mesh with the enclosing material, lights and fog. Without any, it is white in a studio light.
#[derive(Operator)]
#[output(Output, "The drawn mesh.")]
pub struct DrawMesh {
    /// The mesh.
    mesh: Mesh,
    /// Multiplies the lit colour.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// Parts with less alpha than this are left out.
    #[input(range = 0.0..=1.0)]
    alpha_cut_off: f32,
    /// How it mixes with what is already drawn.
    blend_mode: BlendMode,
    /// Solid faces, or their edges.
    #[input(default = FillMode::Solid)]
    fill_mode: FillMode,
    /// The faces that are left out.
    #[input(default = CullMode::Back)]
    culling: CullMode,
    /// Smooth, or flat for each triangle.
    shading: Shading,
    /// Widens highlights on tight curves, where they would sparkle.
    #[input(name = "SpecularAA", default = 0.5, range = 0.0..=1.0)]
    specular_aa: f32,
    /// Whether nearer things hide it.
    #[input(default = true)]
    enable_z_test: bool,
    /// Whether it hides what is drawn behind it later.
    #[input(default = true)]
    enable_z_write: bool,
    /// How textures are read between their pixels.
    #[input(default = Filter::MinMagMipLinear)]
    filter: Filter,
    /// What textures show beyond their edges.
    wrap_mode: Wrap,
    /// The MaterialId of an enclosing SetMaterial. Empty takes the innermost.
    use_material_id: Arc<str>,
}

impl Eval for DrawMesh {
    type Output = Command;

    fn eval(self, _: &mut Cx) -> Result<Command> {
        let style = lit_style!(
            self,
            self.culling,
            mesh_sampling(self.filter, self.wrap_mode),
            self.use_material_id
        );
        Ok(style.draw(&self.mesh).into())
    }
}
