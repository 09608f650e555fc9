use glam::{IVec2, Vec2, Vec3};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::Mesh;

use super::grid::{grid, vertex};
use crate::drawing::placement;

/// A flat grid in the XY plane that faces +Z.
#[derive(Operator)]
#[output(Data, "The mesh.")]
pub struct QuadMesh {
    /// The divisions across and up.
    #[input(default = IVec2::ONE)]
    segments: IVec2,
    /// Its width and height.
    #[input(default = Vec2::ONE)]
    stretch: Vec2,
    /// Multiplies Stretch.
    #[input(default = 1.0)]
    scale: f32,
    /// Shifts it by this share of its size before it is turned.
    pivot: Vec2,
    /// Where it is.
    center: Vec3,
    /// Turns it about Z first, then X, then Y.
    #[input(unit = "degrees")]
    rotation: Vec3,
}

impl Eval for QuadMesh {
    type Output = Mesh;

    fn eval(self, _: &mut Cx) -> Result<Mesh> {
        let mut data = grid(self.segments.max(IVec2::ONE).as_uvec2(), |at| {
            vertex(((at - 0.5).as_vec2() + self.pivot).extend(0.0), Vec3::Z, Vec3::X, at)
        })?;
        data.transform(placement(
            self.center,
            self.rotation,
            (self.stretch * self.scale).extend(1.0),
            Vec3::ZERO,
        ));
        Ok(Mesh::new(data)?)
    }
}
