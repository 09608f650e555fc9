use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::Builtin;
use tiller_render::{Points, shader};

use super::state::simulate;
use crate::points::uniforms;

/// Lets points drift through noise.
#[derive(Operator)]
#[op(stateful)]
#[output(OutBuffer, "The moved points.")]
pub struct SimNoiseOffset {
    /// The points. Their movement adds up, in the PointSimulation or trail that they come from, or else here.
    g_points: Points,
    /// How far they move in a frame, in hundredths of a unit.
    #[input(default = 0.2)]
    amount: f32,
    /// Higher is finer.
    #[input(default = 1.0)]
    frequency: f32,
    /// Moves through the noise.
    phase: f32,
    /// How far apart neighbours look the noise up, so that they move less alike.
    variation: f32,
    /// Multiplies the movement along each axis.
    #[input(default = Vec3::ONE)]
    amount_distribution: Vec3,
    /// The distance over which the noise turns a point. 0 turns nothing.
    #[input(default = 2.0)]
    rot_lookup_distance: f32,
    /// Makes a swirling flow, in which points bunch up less.
    #[input(default = true)]
    use_curl_noise: bool,
    /// Off, the points pass unchanged.
    #[input(default = true)]
    is_enabled: bool,
}

impl Eval for SimNoiseOffset {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        static DRIFT: Builtin = shader!(
            "sim_noise_offset.wgsl",
            "turbulence.wgsl",
            "../points/kernel.wgsl",
            "../../wgsl/lib/displace.wgsl",
            "../../wgsl/lib/scatter.wgsl"
        );
        let inputs = uniforms!(self:
            amount, frequency, phase, variation, amount_distribution, rot_lookup_distance
        );
        let bindings = inputs.constant("USES_CURL", self.use_curl_noise);
        simulate(cx, self.g_points, self.is_enabled, &DRIFT, bindings)
    }
}
