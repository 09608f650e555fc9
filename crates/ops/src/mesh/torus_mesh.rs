use glam::{DVec2, IVec2, UVec2, Vec2, Vec3};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Mesh, MeshData};

use super::grid::{faceted, grid, turn, vertex};

/// A ring in the XY plane.
#[derive(Operator)]
#[output(Data, "The mesh.")]
pub struct TorusMesh {
    /// From the middle to the core of the tube.
    #[input(default = 1.0)]
    radius: f32,
    /// The radius of the tube.
    #[input(default = 0.5)]
    thickness: f32,
    /// The divisions around the ring, and around the tube.
    #[input(default = IVec2::new(64, 32))]
    segments: IVec2,
    /// Turns the start of the ring, which is at +Y, and of the tube.
    #[input(unit = "degrees")]
    spin: Vec2,
    /// How much of the ring and of the tube there is.
    #[input(default = Vec2::splat(360.0), unit = "degrees")]
    fill: Vec2,
    /// Faces that meet at a wider angle than this are shaded flat.
    #[input(default = 60.0, unit = "degrees")]
    smooth_angle: f32,
}

impl Eval for TorusMesh {
    type Output = Mesh;

    fn eval(self, _: &mut Cx) -> Result<Mesh> {
        let segments = self.segments.max(IVec2::ONE).as_uvec2();
        let mut data = torus(self.radius, self.thickness, segments, |at| {
            (self.spin.as_dvec2() + self.fill.as_dvec2() * at) / 360.0
        })?;
        if self.fill.x * self.fill.y < 0.0 {
            data.flip_faces();
        }
        if (self.fill.abs() / segments.as_vec2()).max_element() > self.smooth_angle {
            data = faceted(&data)?;
        }
        Ok(Mesh::new(data)?)
    }
}

/// `turns` gives the angles around the ring and the tube for a place on the grid.
pub fn torus(
    radius: f32,
    thickness: f32,
    segments: UVec2,
    turns: impl Fn(DVec2) -> DVec2,
) -> Result<MeshData> {
    grid(segments, |at| {
        let [ring, tube] = turns(at).to_array().map(turn);
        let outward = Vec3::new(ring.y, ring.x, 0.0);
        let normal = outward * tube.x - Vec3::Z * tube.y;
        vertex(
            outward * radius + normal * thickness,
            normal * thickness.signum(),
            Vec3::new(ring.x, -ring.y, 0.0),
            at,
        )
    })
}
