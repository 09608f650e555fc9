use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader;
use tiller_render::shader::Builtin;

use super::Force;
use crate::points::uniforms;

/// Swirls particles about.
#[derive(Operator)]
#[output(Particles, "The force, for a ParticleSystem.")]
pub struct TurbulenceForce {
    /// The velocity that it adds in a frame, in hundredths.
    #[input(default = 1.0)]
    amount: f32,
    /// Higher is finer.
    #[input(default = 1.0)]
    frequency: f32,
    /// Moves through the noise.
    phase: f32,
    /// How far apart neighbours look the noise up, so that they move less alike.
    variation: f32,
    /// Makes this many groups whose members vary alike. At 0 each particle is on its own.
    variation_group_count: i32,
}

impl Eval for TurbulenceForce {
    type Output = Arc<Force>;

    fn eval(self, _: &mut Cx) -> Result<Arc<Force>> {
        static SWIRL: Builtin = shader!(
            "turbulence_force.wgsl",
            "force.wgsl",
            "particle.wgsl",
            "turbulence.wgsl",
            "../../wgsl/lib/scatter.wgsl"
        );
        let bindings = uniforms!(self: amount, frequency, phase, variation, variation_group_count);
        Ok(Arc::new(Force { shader: &SWIRL, bindings }))
    }
}
