use std::sync::Arc;

use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader;
use tiller_render::shader::Builtin;

use super::Force;
use crate::points::uniforms;

/// Pushes particles one way, as gravity or wind does.
#[derive(Operator)]
#[output(Particles, "The force, for a ParticleSystem.")]
pub struct DirectionalForce {
    /// The velocity that it adds in a frame.
    #[input(default = 0.007)]
    amount: f32,
    /// The way it pushes. Its length multiplies Amount.
    #[input(default = Vec3::new(0.0, -1.0, 0.0))]
    direction: Vec3,
    /// The largest share by which it pushes a particle harder.
    random_amount: f32,
}

impl Eval for DirectionalForce {
    type Output = Arc<Force>;

    fn eval(self, _: &mut Cx) -> Result<Arc<Force>> {
        static PUSH: Builtin = shader!("directional_force.wgsl", "force.wgsl", "particle.wgsl");
        Ok(Arc::new(Force {
            shader: &PUSH,
            bindings: uniforms!(self: amount, direction, random_amount),
        }))
    }
}
