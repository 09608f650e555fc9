use glam::Vec3;
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Setting};

use super::placement;

/// Scales, turns and moves what is drawn.
#[derive(Operator)]
#[output(Output, "The moved command.")]
pub struct Transform {
    /// What to move.
    command: Lazy<Command>,
    /// How far to move.
    translation: Vec3,
    /// Turns about Z first, then X, then Y.
    #[input(unit = "degrees")]
    rotation: Vec3,
    /// The size along each axis.
    #[input(default = Vec3::ONE)]
    scale: Vec3,
    /// Multiplies Scale.
    #[input(default = 1.0)]
    uniform_scale: f32,
    /// The point that scaling and turning leave in place.
    pivot: Vec3,
}

impl Eval for Transform {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let transform =
            placement(self.translation, self.rotation, self.scale * self.uniform_scale, self.pivot);
        cx.draw_with(&[Setting::Transform(transform)], &[self.command])
    }
}
