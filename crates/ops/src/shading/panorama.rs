//! Equirectangular pictures, made ready to light a scene.

use std::sync::OnceLock;

use glam::UVec2;
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{AddressMode, Gpu, RenderError, Sampling, Texture, TextureDesc, shader};

use crate::pass::painted;

static RESAMPLE: Builtin = shader!("resample.wgsl");
static PREFILTER: Builtin = shader!("prefilter.wgsl");
static STUDIO: Builtin = shader!("studio.wgsl");
static CATHEDRAL: Builtin = shader!("cathedral.wgsl");

const LIGHT_SIZE: UVec2 = UVec2::new(1024, 512);
/// `ROUGHEST_LEVEL` in the renderer's lighting.wgsl. The level after it holds the diffuse light.
const ROUGHEST_LEVEL: u32 = 5;

fn with_mips(size: UVec2) -> TextureDesc {
    TextureDesc { mips: true, ..TextureDesc::new(size, Texture::WORKING_FORMAT) }
}

fn reading(panorama: &Texture) -> Bindings {
    let sampling = Sampling { wrap_u: AddressMode::Repeat, ..Sampling::CLAMP };
    Bindings::new().texture("panorama", panorama).sampler("panorama_sampler", sampling)
}

/// `panorama` at another size, turned about Y, with mip levels.
pub fn resampled(
    gpu: &Gpu,
    panorama: &Texture,
    size: UVec2,
    turns: f32,
) -> Result<Texture, RenderError> {
    painted(gpu, &RESAMPLE, with_mips(size), &reading(panorama).value("turns", turns))
}

/// `panorama` with each mip level blurred for a rougher surface, as an [`Environment`](tiller_render::Environment) needs.
pub fn prefiltered(gpu: &Gpu, panorama: &Texture, quality: f32) -> Result<Texture, RenderError> {
    let samples = ((8.0 * quality) as u32).clamp(2, 64);
    panorama.derived(samples.into(), || {
        let sharp = resampled(gpu, panorama, LIGHT_SIZE, 0.0)?;
        let blurred = Texture::with_desc(gpu, with_mips(LIGHT_SIZE))?;
        RESAMPLE.fill(gpu, &blurred, &reading(&sharp))?;
        for level in 1..=ROUGHEST_LEVEL + 1 {
            let bindings = reading(&sharp)
                .value("roughness", level as f32 / ROUGHEST_LEVEL as f32)
                // Smaller levels can afford more, and their wider lobes need more.
                .value("samples", samples << (level - 1));
            PREFILTER.fill_level(gpu, &blurred, level, &bindings)?;
        }
        Ok(blurred)
    })
}

/// A panorama of our own.
#[derive(Clone, Copy)]
pub enum Room {
    Studio,
    Cathedral,
}

impl Room {
    /// Made once for each device.
    pub fn panorama(self, gpu: &Gpu) -> Result<Texture, RenderError> {
        #[derive(Default)]
        struct Rooms([OnceLock<Texture>; 2]);

        let rooms = gpu.cache::<Rooms>();
        let (made, shader) = match self {
            Self::Studio => (&rooms.0[0], &STUDIO),
            Self::Cathedral => (&rooms.0[1], &CATHEDRAL),
        };
        if let Some(texture) = made.get() {
            return Ok(texture.clone());
        }
        let texture = shader.image(gpu, LIGHT_SIZE / 2, &Bindings::new())?;
        Ok(made.get_or_init(|| texture).clone())
    }
}
