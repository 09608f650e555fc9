use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::Mesh;

use crate::drawing::placement;

/// Scales, turns and moves the texture coordinates of a mesh, taken as the point (u, v, 0).
#[derive(Operator)]
#[op(name = "TransformMeshUVs")]
#[output(Result, "The changed mesh.")]
pub struct TransformMeshUvs {
    /// The mesh.
    input_mesh: Mesh,
    /// How far to move them.
    translate: Vec3,
    /// Turns it about Z first, then X, then Y.
    #[input(unit = "degrees")]
    rotate: Vec3,
    /// Scales them along each axis.
    #[input(default = Vec3::ONE)]
    stretch: Vec3,
    /// Multiplies Stretch.
    #[input(default = 1.0)]
    uniformscale: f32,
    /// Whether each vertex is changed only as far as it is selected.
    #[input(default = true)]
    use_vertex_selection: bool,
    /// The point that scaling and turning leave in place.
    #[input(default = Vec3::splat(0.5))]
    pivot: Vec3,
    /// Changes the second set of coordinates instead of the first.
    tex_coord2: bool,
}

impl Eval for TransformMeshUvs {
    type Output = Mesh;

    fn eval(self, _: &mut Cx) -> Result<Mesh> {
        let transform =
            placement(self.translate, self.rotate, self.stretch * self.uniformscale, self.pivot);
        let mut data = self.input_mesh.data().clone();
        for vertex in &mut data.vertices {
            let weight = if self.use_vertex_selection { vertex.selection } else { 1.0 };
            let uv = if self.tex_coord2 { &mut vertex.uv2 } else { &mut vertex.uv };
            *uv = uv.lerp(transform.transform_point3(uv.extend(0.0)).truncate(), weight);
        }
        Ok(Mesh::new(data)?)
    }
}
