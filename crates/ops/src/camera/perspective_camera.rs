use std::sync::Arc;

use glam::{Mat4, Quat, Vec2, Vec3};
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Camera, Command, Lens};

use super::view::{look_through, mounted};
use crate::drawing::euler;

/// Looks at a scene in perspective.
#[derive(Operator)]
#[op(name = "Camera")]
#[output(Output, "The command, as this camera sees it.")]
#[output(Reference, "The camera, for operators that need to know it.")]
pub struct PerspectiveCamera {
    /// What it looks at.
    command: Lazy<Command>,
    /// Where it is.
    #[input(default = Vec3::new(0.0, 0.0, 2.4141))]
    position: Vec3,
    /// What it faces.
    target: Vec3,
    /// The angle from the bottom of the picture to the top.
    #[input(default = 45.0, range = 1.0..=179.0, unit = "degrees")]
    field_of_view: f32,
    /// Turns it about its line of sight.
    #[input(unit = "degrees")]
    roll: f32,
    /// Shifts the scene in front of it, or without AlsoOffsetTarget moves it in the world.
    position_offset: Vec3,
    /// Whether PositionOffset leaves its direction alone.
    #[input(default = true)]
    also_offset_target: bool,
    /// Turns the scene about it.
    #[input(unit = "degrees")]
    rotation_offset: Vec3,
    /// Moves the view without turning it, in halves of the picture.
    lens_shift: Vec2,
    /// The nearest and the farthest distance that is drawn.
    #[input(default = Vec2::new(0.01, 1000.0))]
    clip_planes: Vec2,
    /// Width over height. At 0 or below it follows the picture.
    #[input(default = -1.0)]
    aspect_ratio: f32,
    /// Which way is up.
    #[input(default = Vec3::new(0.0, 1.0, 0.0))]
    up: Vec3,
}

impl Eval for PerspectiveCamera {
    type Output = (Command, Arc<Camera>);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let (in_view, in_world) = if self.also_offset_target {
            (self.position_offset, Vec3::ZERO)
        } else {
            (Vec3::ZERO, self.position_offset)
        };
        let aimed = Camera::look_at(self.position + in_world, self.target, self.up);
        let turn = euler(self.rotation_offset) * Quat::from_rotation_z(-self.roll.to_radians());
        let view = Mat4::from_rotation_translation(turn, in_view) * aimed.view;
        let camera = Camera {
            shift: -self.lens_shift,
            ..mounted(
                view,
                Lens::Perspective { fov_degrees: self.field_of_view },
                self.clip_planes,
                self.aspect_ratio,
            )
        };
        look_through(cx, camera, self.command)
    }
}
