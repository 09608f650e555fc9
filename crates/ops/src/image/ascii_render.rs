use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Format, Texture, TextureDesc, shader};

use super::glyph_atlas::{DEFAULT_ADDRESS, GlyphAtlas};
use crate::pass::{Filter, Wrap, output_size, painted};

static PASS: Builtin = shader!("ascii_render.wgsl");

/// Redraws an image as a grid of characters, with more ink where it is brighter.
#[derive(Operator)]
#[output(Output, "The characters.")]
pub struct AsciiRender {
    /// The picture to redraw.
    image_a: Texture,
    /// The colour of the characters.
    #[input(default = Vec4::ONE, color)]
    fill: Vec4,
    /// The colour behind them.
    #[input(default = Vec4::W, color)]
    background: Vec4,
    /// How much the picture's colours tint the characters.
    mix_in_colors: f32,
    /// Multiplies FontCharSize.
    #[input(default = 3.0)]
    scale_factor: f32,
    /// Moves the grid by cells, with y pointing up.
    #[input(range = -2.0..=2.0)]
    offset: Vec2,
    /// The size of a cell, before ScaleFactor.
    #[input(default = IVec2::splat(6), unit = "pixels")]
    font_char_size: IVec2,
    /// Bends the progress from dark to bright.
    #[input(default = Vec2::splat(0.5), range = 0.0..=1.0)]
    gain_and_bias: Vec2,
    /// Scatters the brightness from cell to cell.
    randomize: f32,
    /// A picture of 16 by 16 light glyphs, in the order of their Latin-1 codes.
    #[input(default = DEFAULT_ADDRESS.into(), file)]
    font_file_path: Arc<str>,
    /// The characters to use besides the space. Empty uses all.
    filter_characters: Arc<str>,
    /// Also make smaller copies, so that the picture stays smooth when it is shrunk.
    generate_mips: bool,
    /// The size. Zero follows the input image; negative follows the output.
    #[input(unit = "pixels")]
    resolution: IVec2,
}

impl Eval for AsciiRender {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let atlas = cx.load::<GlyphAtlas>(&self.font_file_path)?;
        let (gpu, size) = (cx.gpu()?, output_size(self.resolution, Some(&self.image_a), cx));
        let codes = atlas.ramp(&self.filter_characters);
        let codes = Texture::with_data(
            gpu,
            TextureDesc::new(UVec2::new(codes.len() as u32, 1), Format::R8Unorm),
            &codes,
        )?;
        let bindings = Bindings::new()
            .texture("picture", &self.image_a)
            .texture("codes", &codes)
            .texture("atlas", &atlas.texture)
            .sampler("atlas_sampler", Filter::MinLinearMagPointMipLinear.sampling(Wrap::Clamp))
            .value("fill", self.fill)
            .value("background", self.background)
            .value("cell", (self.font_char_size.as_vec2() * self.scale_factor).abs().max(Vec2::ONE))
            .value("offset", self.offset * Vec2::new(1.0, -1.0))
            .value("shape", self.gain_and_bias)
            .value("tinting", self.mix_in_colors)
            .value("scatter", self.randomize);
        let desc = TextureDesc {
            mips: self.generate_mips,
            ..TextureDesc::new(size, Texture::WORKING_FORMAT)
        };
        Ok(painted(gpu, &PASS, desc, &bindings)?)
    }
}
