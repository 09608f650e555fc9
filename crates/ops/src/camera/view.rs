//! What the cameras share.

use std::sync::Arc;

use glam::{Mat4, Vec2};
use tiller_eval::{Cx, Lazy, Result};
use tiller_render::{Camera, Command, Lens, Setting};

/// A camera from the inputs that all of them have.
pub fn mounted(view: Mat4, lens: Lens, clip_planes: Vec2, aspect: f32) -> Camera {
    let aspect = (aspect > 0.0).then_some(aspect);
    Camera { view, lens, near: clip_planes.x, far: clip_planes.y, aspect, shift: Vec2::ZERO }
}

/// A camera's two outputs.
pub fn look_through(
    cx: &mut Cx,
    camera: Camera,
    command: Lazy<Command>,
) -> Result<(Command, Arc<Camera>)> {
    Ok((cx.draw_with(&[Setting::Camera(camera)], &[command])?, Arc::new(camera)))
}
