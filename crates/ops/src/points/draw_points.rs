use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Command, Points, Texture};

use super::marks::{Marks, with_picture};
use super::{Factor, uniforms};
use crate::drawing::{BlendMode, CullMode, raster};

/// Draws a soft dot that faces the camera at each point.
#[derive(Operator)]
#[output(Output, "The drawn dots.")]
pub struct DrawPoints {
    /// The points.
    g_points: Points,
    /// A dot's radius, in tenths of a unit. Enclosing transforms do not scale it.
    #[input(default = 0.1, range = 0.0..=2.0)]
    point_size: f32,
    /// The attribute that multiplies the size.
    scale_factor: Factor,
    /// Whether the point's scale applies.
    #[input(default = true)]
    use_points_scale: bool,
    /// Multiplies the point's colour.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// How it mixes with what is already drawn.
    blend_mode: BlendMode,
    /// Parts with no more alpha than this are left out.
    #[input(default = 0.01, range = 0.0..=1.0)]
    alpha_cut_off: f32,
    /// Dots fade from twice this distance from the camera, and are gone at it.
    #[input(range = 0.0..=5.0)]
    fade_nearest: f32,
    /// Whether it hides what is drawn behind it later.
    #[input(default = true)]
    enable_z_write: bool,
    /// Whether nearer things hide it.
    #[input(default = true)]
    enable_z_test: bool,
    /// Takes the place of the dot.
    #[input(name = "Texture_")]
    texture: Option<Texture>,
}

impl Eval for DrawPoints {
    type Output = Command;

    fn eval(self, _: &mut Cx) -> Result<Command> {
        let bindings = uniforms!(self: color, alpha_cut_off, fade_nearest, scale_factor as i32, use_points_scale as i32);
        let raster =
            raster(self.blend_mode, CullMode::None, self.enable_z_test, self.enable_z_write);
        let marks = Marks {
            points: self.g_points,
            bindings: with_picture(bindings, self.texture.as_ref()),
            raster,
        };
        Ok(marks.dots(0.1 * self.point_size))
    }
}
