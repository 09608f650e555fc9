use glam::{Vec3, Vec4};
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Light, Setting};

use crate::drawing::GizmoVisibility;

/// Shines a light on what is inside it. The innermost eight lights count.
#[derive(Operator)]
#[output(Output, "The command, lit.")]
pub struct PointLight {
    /// What it shines on.
    command: Lazy<Command>,
    /// Where it is in the world, whatever transforms enclose it.
    position: Vec3,
    /// Its brightness.
    #[input(default = 1.0)]
    intensity: f32,
    /// Its colour.
    #[input(default = Vec4::new(0.9257642, 0.9090109, 0.87321, 1.0), color)]
    color: Vec4,
    /// Off, it gives no light.
    #[input(default = true)]
    is_enabled: bool,
    /// Only On draws the mark: pictures never depend on what is selected in the editor.
    show_gizmo: GizmoVisibility,
    /// The size of its mark.
    #[input(default = 0.5)]
    gizmo_size: f32,
    /// How steeply it fades with distance.
    #[input(default = 2.0)]
    decay: f32,
    /// The distance at which it has halved.
    #[input(default = 1.0, range = 0.01..=1000.0)]
    range: f32,
}

impl Eval for PointLight {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        if !self.is_enabled {
            return cx.draw_with(&[], &[self.command]);
        }
        let light = Light {
            position: self.position,
            color: self.color.truncate() * self.intensity,
            range: self.range,
            decay: self.decay,
        };
        let lit = cx.draw_with(&[Setting::Light(light)], &[self.command])?;
        let mark = self.show_gizmo.cross(
            self.position,
            self.gizmo_size,
            self.gizmo_size / 30.0,
            self.color,
        )?;
        if mark.is_empty() {
            return Ok(lit);
        }
        Ok(Command::sequence(vec![
            lit,
            Command::with(Setting::Transform(cx.space().transform.inverse()), mark),
        ]))
    }
}
