use glam::{Mat4, Vec3, Vec4};
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Setting, Texture};

use super::quad::Quad;
use super::states::Comparison;
use super::{BlendMode, CullMode, picture, raster};

/// Draws a picture on a rectangle in the XY plane.
#[derive(Operator)]
#[output(Output, "The rectangle.")]
pub struct DrawQuad {
    /// The picture. Without a wire it is white.
    texture: Lazy<Texture>,
    /// Multiplies the picture.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// Half of its width.
    #[input(default = 1.0)]
    width: f32,
    /// Half of its height.
    #[input(default = 1.0)]
    height: f32,
    /// How it mixes with what is already drawn.
    blend_mode: BlendMode,
    /// Whether it is drawn only where Comparison holds.
    enable_depth_test: bool,
    /// Whether it hides what is drawn behind it later.
    enable_depth_write: bool,
    /// How its depth must compare with what is already drawn.
    #[input(default = Comparison::LessEqual)]
    comparison: Comparison,
}

impl Eval for DrawQuad {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let mut raster = raster(self.blend_mode, CullMode::None, false, self.enable_depth_write);
        if self.enable_depth_test {
            raster.depth_test = self.comparison.into();
        }
        let quad = Quad { color: self.color, ..Quad::new(picture(cx, &self.texture)?, raster) };
        Ok(Command::with(
            Setting::Transform(Mat4::from_scale(Vec3::new(self.width, self.height, 1.0))),
            quad.in_scene(),
        ))
    }
}
