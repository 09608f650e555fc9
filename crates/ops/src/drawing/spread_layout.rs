use glam::{Vec3, Vec4};
use tiller_eval::{Change, Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Setting};

use super::placement;

/// Draws commands evenly spaced along a line.
#[derive(Operator)]
#[output(Output, "The commands together.")]
pub struct SpreadLayout {
    /// What to draw, from the start of the line to its end.
    commands: Vec<Lazy<Command>>,
    /// From the first command to the last.
    spread: Vec3,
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
    /// 1 puts the first command at the origin, and 0 the last.
    #[input(default = 0.5, range = 0.0..=1.0)]
    pivot: f32,
    /// Off, nothing is evaluated or drawn.
    #[input(default = true)]
    is_enabled: bool,
    /// Multiplies the colour of everything inside. With no alpha, nothing is drawn.
    #[input(default = Vec4::ONE, range = 0.0..=1.0, color)]
    color: Vec4,
}

impl Eval for SpreadLayout {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        if !self.is_enabled || self.color.w <= 0.0 {
            return Ok(Command::default());
        }
        let last = self.commands.len().saturating_sub(1);
        let settings = |index: usize| {
            let along = if last == 0 { 0.0 } else { index as f32 / last as f32 - 1.0 + self.pivot };
            let translation = self.translation + self.spread * along;
            [
                Setting::Transform(placement(
                    translation,
                    self.rotation,
                    self.scale * self.uniform_scale,
                    Vec3::ZERO,
                )),
                Setting::Tint(self.color),
            ]
        };
        let pulled = cx.pull_all(
            self.commands
                .iter()
                .enumerate()
                .map(|(index, command)| (command, settings(index).map(Change::Draw))),
        )?;
        let placed = pulled.into_iter().enumerate().map(|(index, command)| {
            settings(index)
                .into_iter()
                .fold(command.unwrap_or_default(), |inner, setting| Command::with(setting, inner))
        });
        Ok(Command::sequence(placed.collect()))
    }
}
