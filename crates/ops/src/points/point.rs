use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Point, Points};

use super::PointList;

/// One point.
#[derive(Operator)]
#[op(name = "Point")]
#[output(Buffer, "The point, for drawing and changing.")]
#[output(ResultList, "The point, for joining with others in ListToBuffer.")]
#[output(OutPosition, "Its position.")]
pub struct SinglePoint {
    /// Where it is.
    position: Vec3,
    /// Its scale along each axis.
    #[input(default = Vec3::ONE)]
    size: Vec3,
    /// Multiplies Size.
    #[input(default = 1.0)]
    scale: f32,
    /// Its first free value.
    #[input(default = 1.0)]
    f1: f32,
    /// Its second free value.
    #[input(default = 1.0)]
    f2: f32,
    /// Its colour.
    #[input(default = Vec4::ONE, range = 0.0..=1.0, color)]
    color: Vec4,
    /// The axis that it is turned about.
    #[input(default = Vec3::new(0.0, 1.0, 0.0))]
    rotation_axis: Vec3,
    /// How far it is turned.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    rotation_angle: f32,
    /// Follows it with a separator, so that a line ends there.
    add_separator: bool,
}

impl Eval for SinglePoint {
    type Output = (Option<Points>, Arc<PointList>, Vec3);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let turn = |axis| Quat::from_axis_angle(axis, self.rotation_angle.to_radians());
        let mut list = vec![Point {
            position: self.position,
            f1: self.f1,
            orientation: self.rotation_axis.try_normalize().map_or(Quat::IDENTITY, turn),
            color: self.color,
            scale: self.size * self.scale,
            f2: self.f2,
        }];
        list.extend(self.add_separator.then_some(Point::SEPARATOR));
        let buffer = if cx.wants(0) { Some(Points::with_data(cx.gpu()?, &list)?) } else { None };
        Ok((buffer, Arc::new(PointList(list)), self.position))
    }
}
