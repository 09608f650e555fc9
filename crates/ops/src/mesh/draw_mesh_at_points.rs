use glam::{IVec2, Vec4};
use tiller_eval::{Choice, Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Command, Draw, Extent, Mesh, Points, Sampling, shader};

use super::style::{Shading, lit_style};
use crate::drawing::{BlendMode, CullMode, FillMode};
use crate::points::Factor;

/// Draws a lit copy of a mesh at each point, turned, scaled and tinted by it.
#[derive(Operator)]
#[output(Output, "The drawn copies.")]
pub struct DrawMeshAtPoints {
    /// The points.
    g_points: Points,
    /// The mesh.
    mesh: Mesh,
    /// Scales every copy.
    #[input(default = 1.0)]
    size: f32,
    /// A value of the point that also scales its copy.
    scale_factor: Factor,
    /// Whether the point's Scale applies.
    #[input(default = true)]
    use_point_scale: bool,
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
    cull_mode: CullMode,
    /// Smooth, or flat for each triangle.
    shading: Shading,
    /// Widens highlights on tight curves, where they would sparkle.
    #[input(name = "SpecularAA", default = 0.5, range = 0.0..=1.0)]
    specular_aa: f32,
    /// Whether it hides what is drawn behind it later.
    #[input(default = true)]
    enable_z_write: bool,
    /// Whether nearer things hide it.
    #[input(default = true)]
    enable_z_test: bool,
    /// The columns and rows of pictures in the material's maps. Each copy shows one.
    #[input(default = IVec2::ONE)]
    atlas_size: IVec2,
    /// What picks the picture: the point's position in the list, or a value of it from 0 to 1.
    atlas_mode: AtlasMode,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum AtlasMode {
    BufferOrder,
    F1,
    F2,
}

impl Eval for DrawMeshAtPoints {
    type Output = Command;

    fn eval(self, _: &mut Cx) -> Result<Command> {
        static AT_POINTS: Builtin = shader!("draw_mesh_at_points.wgsl");
        let mut draw =
            lit_style!(self, self.cull_mode, Sampling::REPEAT, Default::default()).draw(&self.mesh);
        // Any point may be see-through, whether or not the mesh has alphas of its own.
        let mesh_has_alphas = draw
            .surface
            .as_mut()
            .is_some_and(|surface| std::mem::replace(&mut surface.vertex_alpha, true));
        let bindings = Bindings::new()
            .buffer("points", self.g_points.buffer())
            .constant("HAS_VERTEX_ALPHA", mesh_has_alphas)
            .value("size", self.size)
            .value("scale_factor", self.scale_factor as i32)
            .value("use_point_scale", i32::from(self.use_point_scale))
            .value("atlas_size", self.atlas_size.max(IVec2::ONE).as_vec2())
            .value("atlas_mode", self.atlas_mode as i32);
        let reach = self
            .mesh
            .bounds()
            .map_or(0.0, |bounds| bounds.min.abs().max(bounds.max.abs()).length());
        let (instances, extent) =
            (self.g_points.count(), Extent::AtPoints(self.g_points, reach * self.size.abs()));
        Ok(Draw { shader: AT_POINTS.clone(), bindings, instances, extent, ..draw }.into())
    }
}
