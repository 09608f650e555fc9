use glam::{Vec2, Vec3, Vec4};
use tiller_eval::{Choice, Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Setting, Texture};

use super::quad::Quad;
use super::{BlendMode, CullMode, picture, placement, raster};
use crate::pass::Filter;

/// Draws a picture as a flat layer in the scene. At its defaults it fills the height of the default camera.
#[derive(Operator)]
#[output(Output, "The layer.")]
pub struct Layer2d {
    /// The picture. Without a wire it is white.
    texture: Lazy<Texture>,
    /// Where its middle is.
    position: Vec2,
    /// How far it is towards the default camera.
    position_z: f32,
    /// Turns it counter-clockwise.
    #[input(unit = "degrees")]
    rotate: f32,
    /// Scales its width and height.
    #[input(default = Vec2::ONE)]
    stretch: Vec2,
    /// Scales it evenly.
    #[input(default = 1.0, range = 0.01..=10.0)]
    scale: f32,
    /// How the picture is sized against the view before scaling.
    scale_mode: ScaleMode,
    /// Multiplies the picture.
    #[input(default = Vec4::ONE, range = 0.0..=1.0, color)]
    color: Vec4,
    /// How it mixes with what is already drawn.
    blend_mode: BlendMode,
    /// Whether nearer things hide it.
    #[input(default = true)]
    enable_depth_test: bool,
    /// Whether it hides what is drawn behind it later.
    enable_depth_write: bool,
    /// How textures are read between their pixels.
    #[input(default = Filter::MinMagMipLinear)]
    filtering: Filter,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum ScaleMode {
    FitHeight,
    FitWidth,
    FitBoth,
    Cover,
    Stretch,
    MatchPixelResolution,
}

impl Eval for Layer2d {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let texture = picture(cx, &self.texture)?;
        let half_size = self.scale_mode.half_size(texture.as_ref(), cx) * self.stretch * self.scale;
        let raster = raster(
            self.blend_mode,
            CullMode::None,
            self.enable_depth_test,
            self.enable_depth_write,
        );
        let quad = Quad { color: self.color, filter: self.filtering, ..Quad::new(texture, raster) };
        let transform = placement(
            self.position.extend(self.position_z),
            Vec3::Z * self.rotate,
            half_size.extend(1.0),
            Vec3::ZERO,
        );
        Ok(Command::with(Setting::Transform(transform), quad.in_scene()))
    }
}

impl ScaleMode {
    /// In units of half the view's height. With no picture, the layer has the shape of the view.
    fn half_size(self, texture: Option<&Texture>, cx: &mut Cx) -> Vec2 {
        if let Some(texture) = texture.filter(|_| self == Self::FitHeight) {
            return Vec2::new(texture.aspect(), 1.0);
        }
        let pixels = cx.resolution().as_vec2();
        let (view, own) =
            (pixels / pixels.y, texture.map_or(pixels, |texture| texture.size().as_vec2()));
        let ratios = view / own;
        own * match self {
            Self::FitHeight => Vec2::splat(ratios.y),
            Self::FitWidth => Vec2::splat(ratios.x),
            Self::FitBoth => Vec2::splat(ratios.min_element()),
            Self::Cover => Vec2::splat(ratios.max_element()),
            Self::Stretch => ratios,
            Self::MatchPixelResolution => Vec2::splat(1.0 / pixels.y),
        }
    }
}
