//! A text set in lines, as the data that glyphs.wgsl draws from.

use std::collections::BTreeSet;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use cosmic_text::{Attrs, Buffer as Lines, CacheKey, CacheKeyFlags, FontSystem, Metrics, Shaping};
use glam::{UVec2, Vec2, Vec4};
use rustc_hash::FxHashMap;
use tiller_eval::{Choice, Halt, Result};
use tiller_render::shader::Bindings;
use tiller_render::wgpu::BufferUsages;
use tiller_render::{Bounds, Buffer, Format, Gpu, Texture, TextureDesc};

use super::outline::{EM, Outline};
use super::typeface::Typeface;

const MAX_TEXT_BYTES: usize = 64 << 10;
/// About the same in all fonts. Aligning by it, not by the letters at hand, keeps a changing text from jumping.
const CAP_HEIGHT: f32 = 0.72;
/// The glyph that a font draws for a character that it lacks.
const NOT_DEFINED: u16 = 0;
/// `TABLE_WIDTH` in glyphs.wgsl.
const TABLE_WIDTH: usize = 2048;

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum VerticalAlign {
    Top,
    Middle,
    Bottom,
}

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum HorizontalAlign {
    Left,
    Center,
    Right,
}

/// In ems.
pub struct Style {
    pub spacing: f32,
    pub line_height: f32,
    pub vertical: VerticalAlign,
    pub horizontal: HorizontalAlign,
}

/// `Glyph` in glyphs.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Glyph {
    min: Vec2,
    max: Vec2,
    origin: Vec2,
    first_band: u32,
    padding: u32,
}

/// In ems, around the point that it is aligned to.
#[derive(Default)]
pub struct Block {
    glyphs: Vec<Glyph>,
    /// For each outline, where in here its bands start, and then its edges.
    table: Vec<Vec4>,
    first_bands: FxHashMap<*const Outline, u32>,
    /// Around all that is drawn.
    pub ink: Option<Bounds>,
    /// The characters that no font has.
    pub missing: BTreeSet<char>,
}

impl Block {
    pub fn set(typeface: &Typeface, text: &str, style: &Style) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Halt::invalid(
                "InputText",
                format!("a text is at most {} KiB", MAX_TEXT_BYTES >> 10),
            ));
        }
        if !style.spacing.is_finite() {
            return Err(Halt::invalid("Spacing", "Spacing is not a number"));
        }
        // Any spacing at all switches ligatures off.
        let attributes = if style.spacing == 0.0 {
            typeface.attributes()
        } else {
            typeface.attributes().letter_spacing(style.spacing)
        };
        let mut fonts = typeface.fonts();
        let mut lines = shape(&mut fonts.system, text, &attributes);
        let lacks_glyphs = lines
            .layout_runs()
            .flat_map(|line| line.glyphs)
            .any(|glyph| glyph.glyph_id == NOT_DEFINED);
        if lacks_glyphs && typeface.add_fallbacks(&mut fonts) {
            lines = shape(&mut fonts.system, text, &attributes);
        }

        let height = CAP_HEIGHT + lines.layout_runs().skip(1).count() as f32 * style.line_height;
        let first_baseline = height * style.vertical as i32 as f32 / 2.0 - CAP_HEIGHT;
        let mut block = Self::default();
        for (index, line) in lines.layout_runs().enumerate() {
            // Right-to-left lines start at their right edge.
            let left = line.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0) / EM;
            let indent = (line.line_w / EM - style.spacing) * style.horizontal as i32 as f32 / 2.0;
            let start =
                Vec2::new(-left - indent, first_baseline - index as f32 * style.line_height);
            for glyph in line.glyphs {
                let (key, ..) = CacheKey::new(
                    glyph.font_id,
                    glyph.glyph_id,
                    EM,
                    (0.0, 0.0),
                    glyph.font_weight,
                    CacheKeyFlags::DISABLE_HINTING,
                );
                let outline = fonts.outline(key);
                let characters = line.text.get(glyph.start..glyph.end).unwrap_or_default().trim();
                if glyph.glyph_id == NOT_DEFINED || outline.is_none() && glyph.w > EM / 2.0 {
                    block.missing.extend(characters.chars());
                }
                if let Some(outline) = outline.filter(|_| !characters.is_empty()) {
                    block.add(
                        &outline,
                        start
                            + Vec2::new(
                                glyph.x / EM + glyph.x_offset,
                                glyph.y_offset - glyph.y / EM,
                            ),
                    );
                }
            }
        }
        let corners = block
            .glyphs
            .iter()
            .flat_map(|glyph| [glyph.origin + glyph.min, glyph.origin + glyph.max]);
        block.ink = Bounds::around(corners.map(|corner| corner.extend(0.0)));
        Ok(block)
    }

    fn add(&mut self, outline: &Arc<Outline>, origin: Vec2) {
        let first_band = *self.first_bands.entry(Arc::as_ptr(outline)).or_insert_with(|| {
            let first_band = self.table.len() as u32;
            let first_edge = outline.band_starts.len() as u32;
            // Counted from the outline's own place, so that a float holds them exactly.
            self.table
                .extend(outline.band_starts.map(|start| Vec4::splat((first_edge + start) as f32)));
            self.table.extend(&outline.edges);
            first_band
        });
        self.glyphs.push(Glyph {
            min: outline.min,
            max: outline.max,
            origin,
            first_band,
            padding: 0,
        });
    }

    pub fn glyph_count(&self) -> u32 {
        self.glyphs.len() as u32
    }

    pub fn bind(&self, gpu: &Gpu) -> Result<Bindings> {
        let glyphs =
            Buffer::with_data(gpu, bytemuck::cast_slice(&self.glyphs), BufferUsages::STORAGE)?;
        // A texture, because the software renderer reads one many times faster than a buffer.
        let rows = self.table.len().div_ceil(TABLE_WIDTH).max(1);
        let mut texels = self.table.clone();
        texels.resize(rows * TABLE_WIDTH, Vec4::ZERO);
        let desc =
            TextureDesc::new(UVec2::new(TABLE_WIDTH as u32, rows as u32), Format::Rgba32Float);
        let table = Texture::with_data(gpu, desc, bytemuck::cast_slice(&texels))?;
        Ok(Bindings::new().buffer("glyphs", &glyphs).texture("table", &table))
    }
}

fn shape(fonts: &mut FontSystem, text: &str, attributes: &Attrs) -> Lines {
    let mut lines = Lines::new_empty(Metrics::new(EM, EM));
    lines.set_text(text, attributes, Shaping::Advanced, None);
    lines.shape_until_scroll(fonts, false);
    lines
}
