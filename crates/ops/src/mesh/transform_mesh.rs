use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::Mesh;

use crate::drawing::placement;

/// Scales, turns and moves the vertices of a mesh.
#[derive(Operator)]
#[output(Result, "The moved mesh.")]
pub struct TransformMesh {
    /// The mesh.
    mesh: Mesh,
    /// How far to move.
    translation: Vec3,
    /// Turns about Z first, then X, then Y.
    #[input(unit = "degrees")]
    rotation: Vec3,
    /// The size along each axis.
    #[input(default = Vec3::ONE)]
    scale: Vec3,
    /// Multiplies Scale.
    #[input(default = 1.0)]
    uniform_scale: f32,
    /// Whether each vertex is changed only as far as it is selected.
    #[input(default = true)]
    use_vertex_selection: bool,
    /// The point that scaling and turning leave in place.
    pivot: Vec3,
}

impl Eval for TransformMesh {
    type Output = Mesh;

    fn eval(self, _: &mut Cx) -> Result<Mesh> {
        let mut data = self.mesh.data().clone();
        data.transform(placement(
            self.translation,
            self.rotation,
            self.scale * self.uniform_scale,
            self.pivot,
        ));
        let pairs = data.vertices.iter_mut().zip(&self.mesh.data().vertices);
        for (moved, original) in
            pairs.filter(|(_, original)| self.use_vertex_selection && original.selection != 1.0)
        {
            let mix = |from: Vec3, to: Vec3| from.lerp(to, original.selection);
            moved.position = mix(original.position, moved.position);
            moved.normal = mix(original.normal, moved.normal);
            moved.tangent = mix(original.tangent, moved.tangent);
            moved.bitangent = mix(original.bitangent, moved.bitangent);
        }
        Ok(Mesh::new(data)?)
    }
}
