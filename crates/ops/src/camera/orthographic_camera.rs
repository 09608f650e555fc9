use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Camera, Command, Lens};

use super::view::{look_through, mounted};

/// Looks at a scene with no perspective.
#[derive(Operator)]
#[output(Output, "The command, as this camera sees it.")]
#[output(Reference, "The camera, for operators that need to know it.")]
pub struct OrthographicCamera {
    /// What it looks at.
    command: Lazy<Command>,
    /// Where it is.
    #[input(default = Vec3::new(-0.001505926, 0.001456271, 10.0))]
    position: Vec3,
    /// What it faces.
    target: Vec3,
    /// Which way is up.
    #[input(default = Vec3::new(0.0, 1.0, 0.0))]
    up: Vec3,
    /// Turns it about its line of sight.
    #[input(unit = "degrees")]
    roll: f32,
    /// The nearest and the farthest distance that is drawn.
    #[input(default = Vec2::new(0.1, 1000.0))]
    near_far_clip: Vec2,
    /// The height of what it sees.
    #[input(default = 1.0)]
    scale: f32,
    /// Width over height. At 0 or below it follows the picture.
    aspect_ratio: f32,
    /// Multiplies the width and the height of what it sees.
    #[input(default = Vec2::ONE)]
    stretch: Vec2,
}

impl Eval for OrthographicCamera {
    type Output = (Command, Arc<Camera>);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let view = Mat4::from_rotation_z(-self.roll.to_radians())
            * Camera::look_at(self.position, self.target, self.up).view;
        let lens = Lens::Orthographic { size: self.stretch * self.scale };
        look_through(cx, mounted(view, lens, self.near_far_clip, self.aspect_ratio), self.command)
    }
}
