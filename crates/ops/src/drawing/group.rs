use glam::{Vec3, Vec4};
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Setting};

use super::placement;

/// Draws commands in wire order, moved and tinted together.
#[derive(Operator)]
#[output(Output, "The commands together.")]
pub struct Group {
    /// What to draw; later ones are on top.
    commands: Vec<Lazy<Command>>,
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
    /// Off, nothing is evaluated or drawn.
    #[input(default = true)]
    is_enabled: bool,
    /// Multiplies the colour of everything inside. With no alpha, nothing is drawn.
    #[input(default = Vec4::ONE, range = 0.0..=1.0, color)]
    color: Vec4,
}

impl Eval for Group {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        if !self.is_enabled || self.color.w <= 0.0 {
            return Ok(Command::default());
        }
        let transform =
            placement(self.translation, self.rotation, self.scale * self.uniform_scale, Vec3::ZERO);
        cx.draw_with(&[Setting::Transform(transform), Setting::Tint(self.color)], &self.commands)
    }
}
