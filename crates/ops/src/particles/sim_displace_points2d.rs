use glam::{Mat4, Vec2, Vec3};
use tiller_eval::{Cx, Eval, Halt, Operator, Result};
use tiller_render::shader::Builtin;
use tiller_render::{Points, Texture, shader};

use super::state::simulate;
use crate::drawing::placement;
use crate::pass::{Filter, Wrap};
use crate::points::uniforms;

/// Moves points in XY towards the brighter parts of a picture.
#[derive(Operator)]
#[op(stateful)]
#[output(OutBuffer, "The moved points.")]
pub struct SimDisplacePoints2d {
    /// The points. Their movement adds up, in the PointSimulation or trail that they come from, or else here.
    g_points: Points,
    /// How far they move in a frame, in hundredths of a unit.
    displace_amount: f32,
    /// Is added to that, times the brightness.
    displace_offset: f32,
    /// Turns the direction. At 90 they circle bright parts.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    twist: f32,
    /// The picture.
    texture: Texture,
    /// Where its middle is.
    center: Vec3,
    /// Half its width and height.
    #[input(default = Vec2::ONE)]
    texture_scale: Vec2,
    /// Turns it about Z, then X, then Y.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    texture_rotate: Vec3,
    /// What lies beyond its edges.
    texture_mode: Wrap,
    /// How many pixels beyond the next the slope is measured over.
    sample_radius: f32,
}

impl Eval for SimDisplacePoints2d {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        static CLIMB: Builtin = shader!("sim_displace_points2d.wgsl", "../points/kernel.wgsl");
        let place =
            placement(self.center, self.texture_rotate, self.texture_scale.extend(1.0), Vec3::ZERO);
        let to_picture = Some(place.inverse()).filter(Mat4::is_finite).ok_or_else(|| {
            Halt::invalid("TextureScale", "the picture needs a width and a height")
        })?;
        let bindings = uniforms!(self: displace_amount, displace_offset, twist, sample_radius)
            .value("to_picture", to_picture)
            .texture("picture", &self.texture);
        simulate(
            cx,
            self.g_points,
            true,
            &CLIMB,
            self.texture_mode.bind(Filter::default(), bindings),
        )
    }
}
