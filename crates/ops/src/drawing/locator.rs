use glam::{Vec3, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::Command;

use super::GizmoVisibility;

/// Marks a place, and measures how far it is from the camera.
#[derive(Operator)]
#[output(Output, "The cross.")]
#[output(Pos, "The place.")]
#[output(DistanceToCamera, "From the place, under the enclosing transforms, to the camera.")]
pub struct Locator {
    /// The place.
    position: Vec3,
    /// The length of the arms of its cross.
    #[input(default = 0.5)]
    size: f32,
    /// The width of the arms.
    #[input(default = 0.015)]
    thickness: f32,
    /// The colour of the cross.
    #[input(default = Vec4::new(0.0, 0.7729257, 0.6817946, 1.0), color)]
    color: Vec4,
    /// Only On draws the mark: pictures never depend on what is selected in the editor.
    visibility: GizmoVisibility,
}

impl Eval for Locator {
    type Output = (Command, Vec3, f32);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let space = cx.space();
        let distance =
            space.transform.transform_point3(self.position).distance(space.camera.position());
        Ok((
            self.visibility.cross(self.position, self.size, self.thickness, self.color)?,
            self.position,
            distance,
        ))
    }
}
