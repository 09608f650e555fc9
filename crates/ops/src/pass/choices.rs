//! Enums that many operators offer, under TiXL's names and numbers.

use tiller_eval::Choice;
use tiller_render::shader::Bindings;
use tiller_render::{AddressMode, Format, Gpu, Sampling, Texture, wgpu};

/// What lies beyond an image's edges.
#[derive(Choice, Clone, Copy, Debug, PartialEq)]
#[choice(by_name)]
pub enum Wrap {
    #[choice(name = "Wrap")]
    Repeat = 1,
    Mirror,
    Clamp,
    Border,
    MirrorOnce,
}

impl Wrap {
    /// The nearest that a sampler alone can do.
    pub fn address_mode(self) -> AddressMode {
        match self {
            Self::Repeat => AddressMode::Repeat,
            Self::Mirror => AddressMode::MirrorRepeat,
            Self::Clamp | Self::Border | Self::MirrorOnce => AddressMode::ClampToEdge,
        }
    }

    /// Makes `sample_image` and `sample_level` of `#import image` wrap this way.
    pub fn bind(self, filter: Filter, bindings: Bindings) -> Bindings {
        bindings
            .sampler("image_sampler", filter.sampling(self))
            .constant("WRAP_BORDER", self == Self::Border)
            .constant("WRAP_MIRROR_ONCE", self == Self::MirrorOnce)
    }
}

/// Whether an image is interpolated when it is shrunk, when it is enlarged, and between mip levels.
#[derive(Choice, Clone, Copy, Debug, Default, PartialEq)]
#[choice(by_name)]
#[expect(clippy::enum_variant_names, reason = "TiXL's files hold these names")]
pub enum Filter {
    MinMagMipPoint = 0x00,
    MinMagPointMipLinear = 0x01,
    MinPointMagLinearMipPoint = 0x04,
    MinPointMagMipLinear = 0x05,
    MinLinearMagMipPoint = 0x10,
    MinLinearMagPointMipLinear = 0x11,
    MinMagLinearMipPoint = 0x14,
    #[default]
    MinMagMipLinear = 0x15,
}

impl Filter {
    pub fn sampling(self, wrap: Wrap) -> Sampling {
        let has = |bit: i32| self as i32 & bit != 0;
        Sampling {
            smooth_min: has(0x10),
            smooth_mag: has(0x04),
            smooth_mips: has(0x01),
            ..Sampling::smooth(wrap.address_mode())
        }
    }
}

/// How an image stores its pixels.
#[derive(Choice, Clone, Copy, Debug, Default, PartialEq)]
#[choice(by_name)]
pub enum PixelFormat {
    #[default]
    #[choice(name = "R16G16B16A16_Float")]
    Rgba16Float = 10,
    #[choice(name = "R32G32B32A32_Float")]
    Rgba32Float = 2,
    #[choice(name = "R8G8B8A8_UNorm")]
    Rgba8 = 28,
    #[choice(name = "R16G16_Float")]
    Rg16Float = 34,
    #[choice(name = "R32_Float")]
    R32Float = 41,
    #[choice(name = "R16_Float")]
    R16Float = 54,
    #[choice(name = "R8_UNorm")]
    R8 = 61,
}

impl PixelFormat {
    /// A device that cannot filter 32-bit floats gets 16-bit ones.
    pub fn format(self, gpu: &Gpu) -> Format {
        let has_float32 = gpu.device().features().contains(wgpu::Features::FLOAT32_FILTERABLE);
        match self {
            Self::Rgba32Float if has_float32 => Format::Rgba32Float,
            Self::R32Float if has_float32 => Format::R32Float,
            Self::Rgba16Float | Self::Rgba32Float => Texture::WORKING_FORMAT,
            Self::R16Float | Self::R32Float => Format::R16Float,
            Self::Rgba8 => Format::Rgba8Unorm,
            Self::Rg16Float => Format::Rg16Float,
            Self::R8 => Format::R8Unorm,
        }
    }
}

/// The modes of `blend` in `#import blend`.
#[derive(Choice, Clone, Copy, Debug, PartialEq)]
pub enum RgbBlendMode {
    Normal,
    Screen,
    Multiply,
    Overlay,
    Difference,
    #[choice(name = "UseImageA_RGB")]
    UseImageA,
    #[choice(name = "UseImageB_RGB")]
    UseImageB,
    ColorDodge,
    LinearDodge,
    MultiplyA,
}
