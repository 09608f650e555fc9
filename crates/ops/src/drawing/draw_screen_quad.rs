use glam::{Vec2, Vec4};
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Texture};

use super::quad::Quad;
use super::{BlendMode, CullMode, picture, raster};
use crate::pass::Filter;

/// Draws a picture flat on the screen, whatever the camera and transforms.
#[derive(Operator)]
#[output(Output, "The rectangle.")]
pub struct DrawScreenQuad {
    /// The picture. Without a wire it is white.
    texture: Lazy<Texture>,
    /// Multiplies the picture.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// Its share of the screen's width.
    #[input(default = 1.0)]
    width: f32,
    /// Its share of the screen's height.
    #[input(default = 1.0)]
    height: f32,
    /// How it mixes with what is already drawn.
    blend_mode: BlendMode,
    /// Whether it goes behind everything that has depth.
    enable_depth_test: bool,
    /// Whether it hides what is drawn later.
    enable_depth_write: bool,
    /// Where its middle is, from -1 to 1 across the screen, with Y up.
    position: Vec2,
    /// How textures are read between their pixels.
    #[input(default = Filter::MinMagMipLinear)]
    filter: Filter,
}

impl Eval for DrawScreenQuad {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let raster = raster(
            self.blend_mode,
            CullMode::None,
            self.enable_depth_test,
            self.enable_depth_write,
        );
        let quad = Quad {
            color: self.color,
            filter: self.filter,
            ..Quad::new(picture(cx, &self.texture)?, raster)
        };
        Ok(quad.on_screen(
            self.position.extend(f32::from(self.enable_depth_test)),
            Vec2::new(self.width, self.height),
        ))
    }
}
