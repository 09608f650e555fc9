//! The pictures of characters that AsciiRender draws with.

use std::fmt::Write;

use glam::UVec2;
use resvg::{tiny_skia, usvg};
use tiller_eval::{Asset, AssetSource, Result};
use tiller_render::{Capture, Format, Gpu, RenderError, Subject, Texture, load_image};

use crate::load::stands_in_for;

pub const DEFAULT_ADDRESS: &str = "Lib:images/font-6x6px.png";

/// Glyphs in a row, and rows.
const GRID: u32 = 16;
/// Pixels along a glyph, in the stand-in and when ink is measured.
const CELL: u32 = 24;

/// 16 by 16 light glyphs, in the order of their Latin-1 codes.
pub struct GlyphAtlas {
    pub texture: Texture,
    /// Every code with its glyph's amount of ink, from the least to the most.
    by_ink: Vec<(u8, f32)>,
}

impl Asset for GlyphAtlas {
    fn load(source: &mut AssetSource) -> Result<Self> {
        let gpu = source.gpu()?;
        let texture = if stands_in_for(source, DEFAULT_ADDRESS) {
            stand_in(gpu)?
        } else {
            load_image(gpu, &source.read()?, source.path()).map_err(|error| source.broken(error))?
        };
        let picture = Capture::new(UVec2::splat(GRID * CELL))
            .start(gpu, &Subject::Texture(texture.clone()))?
            .wait()?;
        let ink = |code: u8| {
            let pixels =
                (0..CELL * CELL).map(|index| corner(code) + UVec2::new(index % CELL, index / CELL));
            pixels.filter_map(|at| picture.pixel(at)).map(|color| color.x * color.w).sum()
        };
        let mut by_ink: Vec<(u8, f32)> = (0..=u8::MAX).map(|code| (code, ink(code))).collect();
        by_ink.sort_by(|a, b| a.1.total_cmp(&b.1));
        Ok(Self { texture, by_ink })
    }
}

impl GlyphAtlas {
    /// The codes from dark to bright: a space, then those of `characters` that have a glyph, or all if it is empty.
    pub fn ramp(&self, characters: &str) -> Vec<u8> {
        let is_wanted = |code: u8| characters.is_empty() || characters.contains(char::from(code));
        let inked = self.by_ink.iter().filter(|(code, ink)| *ink > 0.0 && is_wanted(*code));
        std::iter::once(b' ').chain(inked.map(|(code, _)| *code)).collect()
    }
}

fn corner(code: u8) -> UVec2 {
    UVec2::new(u32::from(code) % GRID, u32::from(code) / GRID) * CELL
}

/// Printable ASCII in a monospaced font, widened to fill square cells.
fn stand_in(gpu: &Gpu) -> Result<Texture, RenderError> {
    let side = GRID * CELL;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{side}' height='{side}' font-family='Hack' font-size='21' \
         text-anchor='middle' fill='white' stroke='white'><rect width='100%' height='100%' fill='black' stroke='none'/>"
    );
    for code in b'!'..=b'~' {
        let [x, y] = (corner(code) + UVec2::new(CELL / 2, CELL * 3 / 4)).into();
        let _ = write!(svg, "<text transform='translate({x} {y}) scale(1.5 1)'>&#{code};</text>");
    }
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(epaint_default_fonts::HACK_REGULAR.to_vec());
    let resolvers =
        usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    let (tree, mut pixels) =
        usvg::Tree::from_str(&(svg + "</svg>"), &usvg::Options::default(), &resolvers)
            .ok()
            .zip(tiny_skia::Pixmap::new(side, side))
            .ok_or_else(|| {
                RenderError::Invalid("the built-in glyphs cannot be drawn".to_owned())
            })?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());

    Texture::with_mips(gpu, UVec2::splat(side), Format::Rgba8Unorm, pixels.data())
}
