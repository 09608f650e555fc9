use glam::Vec3;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::Command;

/// Tells where the enclosing camera is.
#[derive(Operator)]
#[output(Command, "Draws nothing. The other outputs work without it.")]
#[output(Position, "Where the camera is in the world.")]
#[output(Direction, "The way it looks.")]
#[output(AspectRatio, "Its width over its height.")]
pub struct CamPosition {}

impl Eval for CamPosition {
    type Output = (Command, Vec3, Vec3, f32);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let (space, size) = (cx.space(), cx.resolution());
        let camera = &space.camera;
        Ok((
            Command::default(),
            camera.position(),
            camera.direction(),
            camera.aspect.unwrap_or(space.aspect(size)),
        ))
    }
}
