//! What operators that run shaders have in common, whether they are WGSL files or Rust.

mod choices;
mod ramp;

use glam::{IVec2, UVec2};
use tiller_eval::Cx;
use tiller_render::shader::{Bindings, Builtin, Shader};
use tiller_render::{Gpu, RenderError, Texture, TextureDesc, shader};

pub use choices::{Filter, PixelFormat, RgbBlendMode, Wrap};
pub use ramp::{curve_texture, gradient, gradient_texture};

/// The size of an image operator's result, from its `Resolution` input and its first image.
pub fn output_size(resolution: IVec2, image: Option<&Texture>, cx: &mut Cx) -> UVec2 {
    match (resolution.min_element(), image) {
        (1.., _) => resolution.as_uvec2(),
        (0, Some(image)) => image.size(),
        _ => cx.resolution(),
    }
}

/// A new texture that `shader` has filled, with its mip levels if it has any.
pub fn painted(
    gpu: &Gpu,
    shader: &Shader,
    desc: TextureDesc,
    bindings: &Bindings,
) -> Result<Texture, RenderError> {
    let texture = Texture::with_desc(gpu, desc)?;
    shader.fill(gpu, &texture, bindings)?;
    texture.generate_mips(gpu)?;
    Ok(texture)
}

/// `image` times its alpha, in every mip level.
pub fn premultiplied(gpu: &Gpu, image: &Texture) -> Result<Texture, RenderError> {
    static PASS: Builtin = shader!("premultiply.wgsl");
    let copy =
        Texture::with_desc(gpu, TextureDesc { format: Texture::WORKING_FORMAT, ..*image.desc() })?;
    for level in 0..copy.desc().levels() {
        PASS.fill_level(gpu, &copy, level, &Bindings::new().texture_level("source", image, level))?;
    }
    Ok(copy)
}
