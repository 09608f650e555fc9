use glam::Vec4;
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Command, Draw, Mesh, MeshStyle, Texture, shader};

use crate::drawing::{BlendMode, CullMode, FillMode, mesh_sampling, picture, raster};
use crate::pass::{Filter, Wrap};

/// Draws a mesh in a plain colour or picture, with no light or fog.
#[derive(Operator)]
#[output(Output, "The drawn mesh.")]
pub struct DrawMeshUnlit {
    /// The mesh.
    mesh: Mesh,
    /// Multiplies the picture.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// How it mixes with what is already drawn.
    blend_mode: BlendMode,
    /// Solid faces, or their edges.
    #[input(default = FillMode::Solid)]
    fill_mode: FillMode,
    /// The faces that are left out.
    #[input(default = CullMode::Back)]
    culling: CullMode,
    /// Whether nearer things hide it.
    #[input(default = true)]
    enable_z_test: bool,
    /// Whether it hides what is drawn behind it later.
    #[input(default = true)]
    enable_z_write: bool,
    /// The picture. Without a wire it is white.
    texture: Lazy<Texture>,
    /// Reads the picture as a panorama, by each place's direction from the mesh's origin.
    use_cube_map: bool,
    /// Parts with less alpha than this are left out.
    #[input(range = 0.0..=1.0)]
    alpha_cut_off: f32,
    /// Reads a smaller copy of the picture, if it has mip levels.
    #[input(range = 0.0..=1.0)]
    blur_level: f32,
    /// What textures show beyond their edges.
    texture_wrap: Wrap,
    /// Whether the mesh's own colours multiply it.
    use_vertex_color: bool,
}

impl Eval for DrawMeshUnlit {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        static UNLIT: Builtin = shader!("draw_mesh_unlit.wgsl");
        let mut bindings = Bindings::new()
            .value("color", self.color)
            .value("cutoff", self.alpha_cut_off)
            .constant("HAS_CUTOFF", self.alpha_cut_off > 0.0)
            .constant("HAS_VERTEX_COLOR", self.use_vertex_color)
            .constant("HAS_VERTEX_ALPHA", !self.mesh.data().alphas.is_empty());
        if let Some(texture) = picture(cx, &self.texture)? {
            bindings = bindings
                .texture("picture", &texture)
                .sampler("picture_sampler", mesh_sampling(Filter::default(), self.texture_wrap))
                .value("level", self.blur_level.max(0.0) * (texture.desc().levels() - 1) as f32)
                .constant("HAS_PICTURE", true)
                .constant("HAS_LEVEL", self.blur_level > 0.0)
                .constant("IS_PANORAMA", self.use_cube_map);
        }
        let raster = raster(self.blend_mode, self.culling, self.enable_z_test, self.enable_z_write);
        let style = MeshStyle {
            raster,
            wireframe: self.fill_mode == FillMode::Wireframe,
            ..MeshStyle::default()
        };
        Ok(Draw { shader: UNLIT.clone(), bindings, surface: None, ..style.draw(&self.mesh) }.into())
    }
}
