use glam::Vec4;
use tiller_eval::{Choice, Cx, Eval, Operator, Result};
use tiller_render::{AddressMode, Command, Points, Sampling, Texture};

use super::marks::{Marks, with_picture};
use super::{Factor, uniforms};
use crate::drawing::{BlendMode, CullMode, mesh_sampling, raster};
use crate::pass::{Filter, Wrap};

/// Draws a line through points in their order, broken at separators.
#[derive(Operator)]
#[output(Output, "The drawn lines.")]
pub struct DrawLines {
    /// The points.
    g_points: Points,
    /// Multiplies the points' colours.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// The width in tenths of the picture's height, times the point's X scale.
    #[input(default = 0.02, range = 0.0..=1.0)]
    line_width: f32,
    /// The attribute that multiplies the width.
    width_factor: Factor,
    /// From the same width at any depth to a width divided by the depth.
    #[input(range = 0.0..=1.0)]
    shrink_with_distance: f32,
    /// Whether nearer things hide it.
    #[input(default = true)]
    enable_z_test: bool,
    /// Multiplies the colour, with its width along the line.
    #[input(name = "Texture_")]
    texture: Option<Texture>,
    /// How it mixes with what is already drawn.
    blend_mod: BlendMode,
    /// Whether it hides what is drawn behind it later.
    #[input(default = true)]
    enable_z_write: bool,
    /// Slides the texture along the line.
    transition_progress: f32,
    /// What lies beyond the texture's ends.
    #[input(default = Wrap::Clamp)]
    wrap_mode: Wrap,
    /// How often the texture fits along the line.
    #[input(default = 1.0)]
    uv_scale: f32,
    /// What gives a point its place in the texture: its position in the list, F1 or F2.
    #[input(name = "UvScaleFX")]
    uv_scale_fx: TexturePlace,
    /// Segments fade from half this length, and are gone at it. At 0 or less none fades.
    #[input(default = -1.0, range = -1.0..=1.0)]
    fade_out_too_long: f32,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum TexturePlace {
    Stretch,
    #[choice(name = "UFromFX1")]
    UFromFx1,
    #[choice(name = "UFromFX2")]
    UFromFx2,
}

impl Eval for DrawLines {
    type Output = Command;

    fn eval(self, _: &mut Cx) -> Result<Command> {
        let along = mesh_sampling(Filter::default(), self.wrap_mode);
        let inputs = uniforms!(self:
            color, width_factor as i32, shrink_with_distance, fade_out_too_long,
            transition_progress, uv_scale, uv_scale_fx as i32
        );
        let bindings = inputs
            .sampler("picture_sampler", Sampling { wrap_v: AddressMode::ClampToEdge, ..along });
        let raster =
            raster(self.blend_mod, CullMode::None, self.enable_z_test, self.enable_z_write);
        let marks = Marks {
            points: self.g_points,
            bindings: with_picture(bindings, self.texture.as_ref()),
            raster,
        };
        Ok(marks.lines(0.1 * self.line_width))
    }
}
