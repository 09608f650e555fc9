use glam::{Vec2, Vec4};
use tiller_eval::{Choice, Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Texture, shader};

use super::passes::{Lighting, Smear, halved};
use crate::pass::{Filter, RgbBlendMode, Wrap};

static BRIGHT: Builtin = shader!("star_glow_streaks.wgsl");

const MAX_HALVINGS: i32 = 6;
const MAX_TAPS: f32 = 9.0;

/// Draws streaks of light through the bright parts of an image, as a star filter does.
#[derive(Operator)]
#[output(TextureOutput, "The picture with its streaks.")]
pub struct StarGlowStreaks {
    /// The picture that sparkles.
    image: Texture,
    /// Multiplies the streaks.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// How far they reach each way, in picture widths.
    #[input(default = 0.1)]
    range: f32,
    /// How bright they are.
    #[input(default = 3.0)]
    brightness: f32,
    /// Darker pixels make no streaks.
    #[input(default = 0.5)]
    threshold: f32,
    /// How the streaks combine with the picture.
    #[input(default = RgbBlendMode::LinearDodge)]
    blend_mode: RgbBlendMode,
    /// Multiplies the picture.
    #[input(default = Vec4::ONE, color, range = 0.0..=1.0)]
    original_color: Vec4,
    /// Each step above 0, up to 6, halves the streaks' resolution, which is softer and faster.
    quality: i32,
    /// Which ways they run.
    glare_modes: Glare,
}

impl Eval for StarGlowStreaks {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let gpu = cx.gpu()?;
        let size = halved(self.image.size(), self.quality.clamp(0, MAX_HALVINGS) as u32);
        let bright =
            Bindings::new().texture("source", &self.image).value("threshold", self.threshold);
        let bright = BRIGHT.image(gpu, size, &bright)?;

        // A short tent fills the gaps between the taps of a long one, so three small passes do the work of their product.
        let taps = (self.range.abs() * size.x as f32 / 2.0).cbrt().ceil().clamp(2.0, MAX_TAPS);
        let tent = |reach| Smear { reach, taps: taps as i32, last_weight: 0.0 };
        let adding = Wrap::Border.bind(Filter::default(), Bindings::new().constant("ADDS", true));
        let mut streaks = Texture::solid(gpu, [0; 4])?;
        for degrees in self.glare_modes.angles() {
            let reach = Vec2::from_angle(degrees.to_radians()) * self.range;
            let shortest =
                tent(reach / (taps * taps)).render(gpu, &bright, size, adding.clone())?;
            let short = tent(reach / taps).render(gpu, &shortest, size, adding.clone())?;
            streaks = tent(reach).render(
                gpu,
                &short,
                size,
                adding.clone().texture("earlier", &streaks),
            )?;
        }
        let lighting = Lighting {
            image: &self.image,
            image_color: self.original_color,
            light: &streaks,
            light_color: (self.color * self.brightness * self.range.abs()).with_w(self.color.w),
            mode: self.blend_mode,
        };
        Ok(lighting.render(gpu)?)
    }
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Glare {
    Diagonals,
    Cross,
    Star,
    Horizontal,
    Vertical,
}

impl Glare {
    fn angles(self) -> &'static [f32] {
        match self {
            Self::Diagonals => &[45.0, 135.0],
            Self::Cross => &[0.0, 90.0],
            Self::Star => &[0.0, 45.0, 90.0, 135.0],
            Self::Horizontal => &[0.0],
            Self::Vertical => &[90.0],
        }
    }
}
