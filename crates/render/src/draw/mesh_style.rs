//! Draws of lit meshes and scenes.

use crate::shader::{Bindings, Builtin};
use crate::{
    AlphaMode, Command, Draw, Extent, Geometry, MaterialChoice, Mesh, Raster, Scene, Setting,
    Surface, Topology, shader,
};

static MESH: Builtin = shader!("mesh.wgsl");

/// How meshes are drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshStyle {
    /// Material and colour.
    pub surface: Surface,
    /// Blending, culling and depth.
    pub raster: Raster,
    /// Whether only the edges of triangles are drawn.
    pub wireframe: bool,
}

impl Default for MeshStyle {
    /// Solid front faces in the enclosing material.
    fn default() -> Self {
        let raster = Raster { cull: Some(wgpu::Face::Back), ..Raster::default() };
        Self { surface: Surface::default(), raster, wireframe: false }
    }
}

impl MeshStyle {
    /// The draw of one mesh.
    pub fn draw(&self, mesh: &Mesh) -> Draw {
        let mesh = if self.wireframe { mesh.wireframe() } else { mesh };
        let data = mesh.data();
        let surface = Surface {
            vertex_alpha: !data.alphas.is_empty(),
            flat: self.surface.flat && data.topology == Topology::Triangles,
            ..self.surface.clone()
        };
        Draw {
            raster: self.raster,
            extent: mesh.bounds().map_or(Extent::Unbounded, Extent::Within),
            surface: Some(surface),
            ..Draw::new(&MESH, Bindings::new(), Geometry::Mesh(mesh.clone()))
        }
    }

    /// The draws of a scene, in its own materials or in this style's. See-through parts come last, from far to near.
    pub fn draw_scene(&self, scene: &Scene, own_materials: bool) -> Command {
        let (mut solid, mut see_through) = (Vec::new(), Vec::new());
        for part in scene.parts() {
            let mut style = self.clone();
            let blends = own_materials && part.material.alpha == AlphaMode::Blend;
            if own_materials {
                style.surface.material = MaterialChoice::Own(part.material.clone());
                style.raster.depth_write &= !blends;
            }
            let command =
                Command::with(Setting::Transform(part.transform), style.draw(&part.mesh).into());
            match part.mesh.bounds().filter(|_| blends) {
                Some(bounds) => {
                    see_through.push((part.transform.transform_point3(bounds.center()), command))
                }
                None => solid.push(command),
            }
        }
        solid.push(Command::far_to_near(see_through));
        Command::sequence(solid)
    }
}
