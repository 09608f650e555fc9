use glam::{IVec2, UVec2, Vec3};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Mesh, MeshData};

use super::grid::{drop_slivers, grid, turn, vertex};

/// A sphere with its poles on Y.
#[derive(Operator)]
#[output(Data, "The mesh.")]
pub struct SphereMesh {
    /// Its radius. Below 0 it is inside out, to be seen from within.
    #[input(default = 1.0)]
    radius: f32,
    /// The divisions around it, and from pole to pole.
    #[input(default = IVec2::new(64, 32))]
    segments: IVec2,
}

impl Eval for SphereMesh {
    type Output = Mesh;

    fn eval(self, _: &mut Cx) -> Result<Mesh> {
        Ok(Mesh::new(sphere(self.radius, self.segments.max(IVec2::new(3, 2)).as_uvec2())?)?)
    }
}

pub fn sphere(radius: f32, segments: UVec2) -> Result<MeshData> {
    let mut data = grid(segments, |at| {
        let (around, rising) = (turn(at.x + 0.5), turn(at.y / 2.0));
        let normal = Vec3::new(around.y * rising.y, -rising.x, around.x * rising.y);
        vertex(normal, normal, Vec3::new(around.x, 0.0, -around.y), at)
    })?;
    drop_slivers(&mut data);
    data.vertices.iter_mut().for_each(|vertex| vertex.position *= radius);
    Ok(data)
}
