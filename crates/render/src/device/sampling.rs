//! Samplers, shared by description.

use std::sync::Mutex;

use rustc_hash::FxHashMap;
pub use wgpu::AddressMode;

use super::{Gpu, lock};

/// How a texture is read between and beyond its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Beyond the left and right edges.
    pub wrap_u: AddressMode,
    /// Beyond the top and bottom edges.
    pub wrap_v: AddressMode,
    /// Whether a magnified texture is interpolated.
    pub smooth_mag: bool,
    /// Whether a minified texture is interpolated.
    pub smooth_min: bool,
    /// Whether mip levels are interpolated.
    pub smooth_mips: bool,
}

impl Sampling {
    /// Smooth, with the edge texels extending outwards.
    pub const CLAMP: Self = Self::smooth(AddressMode::ClampToEdge);
    /// Smooth and tiled.
    pub const REPEAT: Self = Self::smooth(AddressMode::Repeat);

    /// Trilinear filtering with one wrap mode for both axes.
    pub const fn smooth(wrap: AddressMode) -> Self {
        Self { wrap_u: wrap, wrap_v: wrap, smooth_mag: true, smooth_min: true, smooth_mips: true }
    }

    /// The same wrapping with no interpolation.
    pub const fn nearest(self) -> Self {
        Self { smooth_mag: false, smooth_min: false, smooth_mips: false, ..self }
    }
}

impl Default for Sampling {
    fn default() -> Self {
        Self::CLAMP
    }
}

impl Gpu {
    /// The sampler for `sampling`. A border is transparent, or the edge on a device without borders.
    pub fn sampler(&self, sampling: Sampling) -> wgpu::Sampler {
        let samplers = self.cache::<Mutex<FxHashMap<Sampling, wgpu::Sampler>>>();
        lock(&samplers).entry(sampling).or_insert_with(|| self.create_sampler(sampling)).clone()
    }

    fn create_sampler(&self, sampling: Sampling) -> wgpu::Sampler {
        let has_border =
            self.device().features().contains(wgpu::Features::ADDRESS_MODE_CLAMP_TO_BORDER);
        let wrap = |mode| match mode {
            AddressMode::ClampToBorder if !has_border => AddressMode::ClampToEdge,
            other => other,
        };
        let filter =
            |smooth| if smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
        self.device().create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wrap(sampling.wrap_u),
            address_mode_v: wrap(sampling.wrap_v),
            mag_filter: filter(sampling.smooth_mag),
            min_filter: filter(sampling.smooth_min),
            mipmap_filter: match sampling.smooth_mips {
                true => wgpu::MipmapFilterMode::Linear,
                false => wgpu::MipmapFilterMode::Nearest,
            },
            border_color: has_border.then_some(wgpu::SamplerBorderColor::TransparentBlack),
            ..Default::default()
        })
    }
}
