use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result, Severity, Status, StatusCode};
use tiller_render::shader::Builtin;
use tiller_render::{Bounds, Command, Draw, Extent, Geometry, shader};

use super::block::{Block, HorizontalAlign, Style, VerticalAlign};
use super::typeface::Typeface;
use crate::drawing::{BlendMode, CullMode, raster};

static GLYPHS: Builtin = shader!("glyphs.wgsl");

const DEFAULT_FONT: &str = "Examples:fonts/Roboto-Black.fnt";
const UNITS_PER_SIZE: f32 = 0.00185;
/// The size of TiXL's bitmap fonts, in whose pixels it measures spacing, and the distance between their lines.
const TIXL_FONT_PIXELS: f32 = 90.0;
const TIXL_LINE_HEIGHT: f32 = 94.0 / TIXL_FONT_PIXELS;
/// The sharpness at which an edge is one pixel wide.
const CRISP: f32 = 16.0;
/// How far the shadow reaches, in ems.
const HALO: Vec2 = Vec2::splat(0.08);

/// Draws text, sharp at any size. Characters that the font lacks come from the system's fonts.
#[derive(Operator)]
#[output(Output, "The drawn text.")]
#[output(BoundsMin, "The lower left corner of the letters.")]
#[output(BoundsMax, "The upper right corner of the letters.")]
pub struct Text {
    /// The text, up to 64 KiB.
    #[input(multiline, default = "Tiller")]
    input_text: Arc<str>,
    /// The colour of the letters.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// The colour of a soft halo behind the letters.
    #[input(default = Vec4::new(1e-06, 9.9999e-07, 9.9999e-07, 0.0), color)]
    shadow: Vec4,
    /// Moves the text in its plane.
    position: Vec2,
    /// A .ttf, .otf or .ttc file, or a family with a weight, such as `Inter Light`, `Hack` or one of the system's.
    /// A TiXL .fnt file stands for the nearest bundled font.
    #[input(file, default = DEFAULT_FONT.into())]
    font_path: Arc<str>,
    /// The font's size. At 1080 it is as high as the default camera's view.
    #[input(default = 150.0)]
    size: f32,
    /// Extra room after each letter, in ninetieths of the font's size.
    spacing: f32,
    /// Multiplies the distance between lines.
    #[input(default = 1.0)]
    line_height: f32,
    /// What lies on Position: the top of the capitals, the middle, or the last baseline.
    #[input(default = VerticalAlign::Middle)]
    vertical_align: VerticalAlign,
    /// Which part of each line lies on Position.
    #[input(default = HorizontalAlign::Center)]
    horizontal_align: HorizontalAlign,
    /// The side from which it is not seen.
    #[input(default = CullMode::Back)]
    cull_mode: CullMode,
    /// Whether nearer things hide it.
    #[input(default = true)]
    enable_z_test: bool,
    /// At 16 edges are one pixel wide. Less blurs them.
    #[input(default = 16.0, range = 1.0..=32.0)]
    sharpness: f32,
    /// Turns it to face the camera.
    billboard_mode: bool,
}

impl Eval for Text {
    type Output = (Command, Vec2, Vec2);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let style = Style {
            spacing: self.spacing / TIXL_FONT_PIXELS,
            line_height: self.line_height * TIXL_LINE_HEIGHT,
            vertical: self.vertical_align,
            horizontal: self.horizontal_align,
        };
        let typeface = cx.load::<Typeface>(&self.font_path)?;
        let block = Block::set(&typeface, &self.input_text, &style)?;
        if !block.missing.is_empty() {
            cx.warn(
                "InputText",
                format!(
                    "no font here has {:?}; name one that does in FontPath, or install it",
                    String::from_iter(block.missing.iter().take(20))
                ),
            );
        }
        if let Some(notice) =
            typeface.substitution.as_ref().filter(|_| &*self.font_path != DEFAULT_FONT)
        {
            cx.report(
                Status::new(Severity::Notice, StatusCode::MissingAsset, notice).about("FontPath"),
            );
        }
        let Some(ink) = block.ink else {
            return Ok((Command::default(), self.position, self.position));
        };

        let em = self.size * UNITS_PER_SIZE;
        let placed = |corner: Vec3| corner * em + self.position.extend(0.0);
        let (min, max) = (placed(ink.min).truncate(), placed(ink.max).truncate());
        let reach =
            Bounds::around([ink.min - HALO.extend(0.0), ink.max + HALO.extend(0.0)].map(placed));
        let is_confined = self.sharpness >= CRISP && !self.billboard_mode;
        let extent = reach
            .map_or(Extent::Unbounded, if is_confined { Extent::Within } else { Extent::Near });
        let bindings = block
            .bind(cx.gpu()?)?
            .value("position", self.position)
            .value("em", em)
            .value("edge_pixels", CRISP / self.sharpness.max(0.1))
            .constant("FACES_CAMERA", self.billboard_mode);
        let layer = |color: Vec4, least_blur: Vec2| -> Command {
            Draw {
                instances: block.glyph_count(),
                raster: raster(BlendMode::Normal, self.cull_mode, self.enable_z_test, false),
                extent: extent.clone(),
                ..Draw::new(
                    &GLYPHS,
                    bindings.clone().value("color", color).value("least_blur", least_blur),
                    Geometry::QUAD,
                )
            }
            .into()
        };
        let halo = (self.shadow.w > 0.0).then(|| layer(self.shadow, 2.0 * HALO));
        Ok((
            Command::sequence(halo.into_iter().chain([layer(self.color, Vec2::ZERO)]).collect()),
            min.min(max),
            min.max(max),
        ))
    }
}
