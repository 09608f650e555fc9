//! Steps that several effects share.

use glam::{IVec2, UVec2, Vec2, Vec4};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Gpu, RenderError, Texture, shader};

use super::blur::Blur;
use crate::pass::{RgbBlendMode, Wrap};

static ADD_LIGHT: Builtin = shader!("add_light.wgsl");
static SMEAR: Builtin = shader!("smear.wgsl");

/// The most taps that a smear takes on each side.
pub const MAX_TAPS: i32 = 128;

/// `size` halved this often, and at least one pixel.
pub fn halved(size: UVec2, times: u32) -> UVec2 {
    size.map(|side| side.div_ceil(1 << times))
}

/// A blur that reaches `percent` of the height and changes nothing else.
pub fn blur(image: Texture, percent: f32) -> Blur {
    Blur {
        image,
        size: percent,
        samples: 8.0,
        offset: 0.0,
        opacity: 1.0,
        resolution: IVec2::ZERO,
        wrap: Wrap::Clamp,
    }
}

/// Light over a picture. Added light brings its own alpha, so that it shows where the picture is transparent.
pub struct Lighting<'a> {
    pub image: &'a Texture,
    pub image_color: Vec4,
    /// Of any size. Its alpha does not count.
    pub light: &'a Texture,
    /// Alpha is the strength.
    pub light_color: Vec4,
    pub mode: RgbBlendMode,
}

impl<'a> Lighting<'a> {
    pub fn additive(image: &'a Texture, light: &'a Texture) -> Self {
        Self {
            image,
            image_color: Vec4::ONE,
            light,
            light_color: Vec4::ONE,
            mode: RgbBlendMode::LinearDodge,
        }
    }

    pub fn render(&self, gpu: &Gpu) -> Result<Texture, RenderError> {
        let bindings = Bindings::new()
            .texture("picture", self.image)
            .value("picture_color", self.image_color)
            .texture("light", self.light)
            .value("light_color", self.light_color)
            .constant("MODE", self.mode as i32);
        ADD_LIGHT.image(gpu, self.image.size(), &bindings)
    }
}

/// A blur along a line.
pub struct Smear {
    /// How far it reaches each way, in picture widths with y pointing down.
    pub reach: Vec2,
    /// On each side.
    pub taps: i32,
    /// The weight of the farthest tap, where the middle one has 1.
    pub last_weight: f32,
}

impl Smear {
    /// `extras` sets what else `smear.wgsl` declares.
    pub fn render(
        &self,
        gpu: &Gpu,
        image: &Texture,
        size: UVec2,
        extras: Bindings,
    ) -> Result<Texture, RenderError> {
        let bindings = extras
            .texture("source", image)
            .value("reach", self.reach)
            .value("taps", self.taps.clamp(0, MAX_TAPS))
            .value("last_weight", self.last_weight);
        SMEAR.image(gpu, size, &bindings)
    }
}
