use tiller_eval::{Cx, Eval, Halt, Operator, Result};
use tiller_render::shader::Builtin;
use tiller_render::{Buffer, Mesh, Points, Sampling, Texture, shader};

use super::marks::with_picture;
use super::{compute_points, uniforms};

/// Points scattered evenly over a mesh, with +Z along its normal.
#[derive(Operator)]
#[output(ResultPoints, "The points.")]
#[output(Colors, "The same points, which carry their colours.")]
pub struct PointsOnMesh {
    /// The surface.
    mesh: Mesh,
    /// How many points.
    #[input(default = 10000, range = 1..=100000)]
    count: i32,
    /// Gives other places.
    #[input(default = 10.0)]
    seed: f32,
    /// Colours the points, by the mesh's texture coordinates.
    texture: Option<Texture>,
    /// Puts fewer points where vertices are less selected.
    #[input(default = true)]
    use_vertex_selection: bool,
}

impl Eval for PointsOnMesh {
    type Output = (Points, Points);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        static ON_MESH: Builtin = shader!("points_on_mesh.wgsl", "kernel.wgsl", "mesh_vertex.wgsl");
        let gpu = cx.gpu()?;
        let shares = self
            .cumulative_shares()
            .ok_or_else(|| Halt::invalid("Mesh", "the mesh has no surface to put points on"))?;
        let [vertices, indices] = self.mesh.buffers(gpu)?;
        let bindings = with_picture(uniforms!(self: seed), self.texture.as_ref())
            .sampler("picture_sampler", Sampling::REPEAT)
            .buffer("vertices", &vertices)
            .buffer("indices", &indices)
            .buffer(
                "shares",
                &Buffer::with_data(gpu, bytemuck::cast_slice(&shares), Buffer::STORAGE)?,
            );
        let points = compute_points(gpu, &ON_MESH, self.count.max(0) as u64, bindings)?;
        Ok((points.clone(), points))
    }
}

impl PointsOnMesh {
    /// For each triangle, the share of the points that fall on it or on one before it.
    fn cumulative_shares(&self) -> Option<Vec<f32>> {
        let mesh = self.mesh.data();
        let mut total = 0.0;
        let sums = mesh.triangles().iter().map(|triangle| {
            let [a, b, c] = triangle.map(|index| &mesh.vertices[index as usize]);
            let area = (b.position - a.position).cross(c.position - a.position).length();
            let selection = if self.use_vertex_selection {
                a.selection + b.selection + c.selection
            } else {
                1.0
            };
            total += f64::from((area * selection).max(0.0));
            total
        });
        let sums: Vec<f64> = sums.collect();
        total.is_normal().then(|| sums.iter().map(|sum| (sum / total) as f32).collect())
    }
}
