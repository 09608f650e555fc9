use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::Builtin;
use tiller_render::{Mesh, Points, shader};

use super::{compute_points, uniforms};

/// A point at each vertex of a mesh, with its colour, and with +Z along its normal.
#[derive(Operator)]
#[output(OutBuffer, "The points.")]
pub struct MeshVerticesToPoints {
    /// The mesh.
    mesh: Mesh,
    /// The points' F1, times the vertex's selection.
    #[input(default = 1.0)]
    w: f32,
    /// Moves each point along the tangent, the bitangent and the normal.
    #[input(name = "OffsetByTBN")]
    offset_by_tbn: Vec3,
}

impl Eval for MeshVerticesToPoints {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        static AT_VERTICES: Builtin =
            shader!("mesh_vertices_to_points.wgsl", "kernel.wgsl", "mesh_vertex.wgsl");
        let gpu = cx.gpu()?;
        let [vertices, _] = self.mesh.buffers(gpu)?;
        let bindings = uniforms!(self: w, offset_by_tbn).buffer("vertices", &vertices);
        compute_points(gpu, &AT_VERTICES, self.mesh.data().vertices.len() as u64, bindings)
    }
}
