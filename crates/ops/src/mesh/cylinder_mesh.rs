use glam::{DVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Mesh, MeshData};

use super::grid::{check_grids, drop_slivers, grid, turn, vertex};
use crate::drawing::placement;

/// A cylinder or a cone along Y.
#[derive(Operator)]
#[output(Data, "The mesh.")]
pub struct CylinderMesh {
    /// Its radius at the bottom.
    #[input(default = 0.5)]
    radius: f32,
    /// Added to the radius at the top.
    radius_offset: f32,
    /// Its height.
    #[input(default = 1.0)]
    height: f32,
    /// The divisions from bottom to top.
    #[input(default = 1)]
    rows: i32,
    /// The divisions around it.
    #[input(default = 32)]
    columns: i32,
    /// The rings of each end. 0 leaves the ends open.
    #[input(default = 1)]
    cap_segments: i32,
    /// Turns it about Y.
    #[input(unit = "degrees")]
    spin: f32,
    /// Turns its top against its bottom.
    #[input(unit = "degrees")]
    twist: f32,
    /// How much of the circle there is.
    #[input(default = 360.0, unit = "degrees")]
    fill: f32,
    /// Where it is.
    center: Vec3,
    /// The share of its height that is below Center.
    #[input(default = 0.5, range = 0.0..=1.0)]
    base_pivot: f32,
    /// Turns it about Z first, then X, then Y.
    #[input(unit = "degrees")]
    rotation: Vec3,
}

impl Eval for CylinderMesh {
    type Output = Mesh;

    fn eval(self, _: &mut Cx) -> Result<Mesh> {
        let [columns, rows, rings] =
            [self.columns.max(1), self.rows.max(1), self.cap_segments.max(0)]
                .map(|count| count as u32);
        check_grids([rows, rings, rings].map(|rows| UVec2::new(columns, rows)))?;
        let side_share = if rings > 0 { 0.5 } else { 1.0 };
        let mut data = grid(UVec2::new(columns, rows), |at| {
            let outward = self.outward(at);
            let normal =
                (outward * self.height - Vec3::Y * self.radius_offset).normalize_or(outward);
            vertex(
                self.position(at, 1.0),
                normal,
                Vec3::Y.cross(outward),
                at * DVec2::new(1.0, side_share),
            )
        })?;
        for level in [0.0, 1.0].into_iter().filter(|_| rings > 0) {
            data.append(&self.cap(UVec2::new(columns, rings), level)?);
        }
        drop_slivers(&mut data);
        if self.fill < 0.0 {
            data.flip_faces();
        }
        data.transform(placement(self.center, self.rotation, Vec3::ONE, Vec3::ZERO));
        Ok(Mesh::new(data)?)
    }
}

impl CylinderMesh {
    fn outward(&self, at: DVec2) -> Vec3 {
        let around = turn(
            (f64::from(self.spin) + at.dot(Vec2::new(self.fill, self.twist).as_dvec2())) / 360.0,
        );
        Vec3::new(around.y, 0.0, around.x)
    }

    /// The place `at` on the side, moved towards the axis if `reach` is below 1.
    fn position(&self, at: DVec2, reach: f32) -> Vec3 {
        let level = at.y as f32;
        self.outward(at) * (self.radius + self.radius_offset * level) * reach
            + Vec3::Y * self.height * (level - self.base_pivot)
    }

    /// The bottom at `level` 0 or the top at 1. Each is a disc in the upper half of the texture.
    fn cap(&self, segments: UVec2, level: f64) -> Result<MeshData> {
        let up = 2.0 * level - 1.0;
        grid(segments, |at| {
            let (rim, reach) = (at.with_y(level), (level - up * at.y) as f32);
            let flat = self.outward(rim).xz().as_dvec2() * DVec2::new(1.0, -up) * f64::from(reach);
            vertex(
                self.position(rim, reach),
                Vec3::Y * up as f32,
                Vec3::X,
                DVec2::new(0.5 + up / 4.0, 0.75) + flat / 4.0,
            )
        })
    }
}
