use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::Builtin;
use tiller_render::{Points, shader};

use super::state::simulate;
use crate::points::uniforms;

/// Pushes points one way, or away from a centre.
#[derive(Operator)]
#[op(stateful)]
#[output(OutBuffer, "The moved points.")]
pub struct SimForceOffset {
    /// The points. Their movement adds up, in the PointSimulation or trail that they come from, or else here.
    g_points: Points,
    /// The middle of the force.
    center: Vec3,
    /// How far from Center it has its full strength. The default stands for everywhere.
    #[input(default = 999.0, range = 0.0..=2.0)]
    radius: f32,
    /// The distance beyond that over which it fades.
    radius_fall_off: f32,
    /// How far points move outwards in a frame at a distance of 1, in hundredths of a unit.
    radial_force: f32,
    /// How far F1 counts as a mass, which divides the movement.
    #[input(range = 0.0..=1.0)]
    use_w_for_mass: f32,
    /// How much the strength differs from point to point.
    variation: f32,
    /// How far points move in a frame, in hundredths of a unit.
    gravity: Vec3,
    /// The power of the distance that RadialForce is divided by.
    #[input(default = 1.0)]
    force_decay_rate: f32,
    /// Off, the points pass unchanged.
    #[input(default = true)]
    is_enabled: bool,
}

impl Eval for SimForceOffset {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        static PUSH: Builtin = shader!("sim_force_offset.wgsl", "../points/kernel.wgsl");
        let bindings = uniforms!(self:
            center, radius, radius_fall_off, radial_force, use_w_for_mass, variation, gravity, force_decay_rate
        );
        simulate(cx, self.g_points, self.is_enabled, &PUSH, bindings)
    }
}
