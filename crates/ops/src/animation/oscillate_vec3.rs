use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};

use super::clock::time_or;

/// A vector that swings along a sine wave on each axis.
#[derive(Operator)]
#[output(Result, "The vector now.")]
pub struct OscillateVec3 {
    /// Multiplies the time.
    #[input(default = 1.0)]
    speed_factor: f32,
    /// Takes the place of the time while it is wired or keyframed.
    #[input(unit = "bars")]
    override_time: Option<f32>,
    /// How far each axis swings.
    #[input(default = Vec3::new(1.0, 1.0, 0.0))]
    amplitude: Vec3,
    /// Multiplies every amplitude.
    #[input(default = 1.0)]
    amplitude_scale: f32,
    /// One swing takes 2π times this many bars.
    #[input(default = Vec3::ONE)]
    period: Vec3,
    /// Shifts each wave.
    #[input(unit = "radians", default = Vec3::new(std::f32::consts::FRAC_PI_2, 0.0, 0.0))]
    phase: Vec3,
    /// The centre of the swing.
    offset: Vec3,
}

impl Eval for OscillateVec3 {
    type Output = Vec3;

    fn eval(self, cx: &mut Cx) -> Result<Vec3> {
        let time = time_or(self.override_time, cx) as f32 * self.speed_factor;
        Ok((time / self.period + self.phase).map(f32::sin) * self.amplitude * self.amplitude_scale
            + self.offset)
    }
}
