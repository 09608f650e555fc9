//! Marks that help with placing things.

use glam::{Mat4, UVec2, Vec3, Vec4};
use tiller_eval::{Choice, Result};
use tiller_render::{Command, MaterialChoice, MaterialDesc, Mesh, MeshStyle, Setting};

use crate::mesh::sphere;

#[derive(Choice, Clone, Copy, PartialEq)]
#[choice(by_name)]
pub enum GizmoVisibility {
    Inherit = -1,
    Off,
    On,
    IfSelected,
}

impl GizmoVisibility {
    /// Three thin spindles along the axes, if this is `On`.
    pub fn cross(self, position: Vec3, size: f32, thickness: f32, color: Vec4) -> Result<Command> {
        if self != Self::On {
            return Ok(Command::default());
        }
        let mut style = MeshStyle::default();
        style.surface.material = MaterialChoice::Own(
            MaterialDesc { unlit: true, base_color: color, ..MaterialDesc::default() }.into(),
        );
        let arm = Command::from(style.draw(&Mesh::new(sphere(1.0, UVec2::splat(8))?)?));
        let arms = Vec3::AXES.map(|axis| {
            let scale = axis * size + (1.0 - axis) * thickness / 2.0;
            Command::with(
                Setting::Transform(Mat4::from_translation(position) * Mat4::from_scale(scale)),
                arm.clone(),
            )
        });
        Ok(Command::sequence(arms.into()))
    }
}
