use glam::UVec2;
use tiller_eval::{Choice, Cx, Eval, Operator, Result};
use tiller_render::{Texture, limits};

use super::panorama::resampled;

/// That of the largest panorama within the limit on a picture. Only an image that is wider than 2:1 could fill more.
const MAX_SIDE: u32 = (limits::TEXTURE_PIXELS / 8).isqrt() as u32;

/// Prepares a panorama for SetEnvironment or DrawMeshUnlit. Tiller keeps every cube map as an equirectangular
/// picture.
#[derive(Operator)]
#[output(OutputTexture, "The panorama, with mip levels.")]
pub struct TextureToCubeMap {
    /// An equirectangular panorama.
    image: Texture,
    /// Turns it about Y.
    #[input(unit = "turns")]
    orientation: f32,
    /// The pixels across a quarter turn, as on one face of a cube. The image is never enlarged, and the largest
    /// picture has room for 2,896.
    #[input(default = Side::S512)]
    resolution: Side,
}

impl Eval for TextureToCubeMap {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let side = (self.resolution as u32).min(self.image.size().x.div_ceil(4)).min(MAX_SIDE);
        Ok(resampled(cx.gpu()?, &self.image, UVec2::new(4, 2) * side, self.orientation)?)
    }
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Side {
    #[choice(name = "_4")]
    S4 = 4,
    #[choice(name = "_16")]
    S16 = 16,
    #[choice(name = "_32")]
    S32 = 32,
    #[choice(name = "_64")]
    S64 = 64,
    #[choice(name = "_128")]
    S128 = 128,
    #[choice(name = "_256")]
    S256 = 256,
    #[choice(name = "_512")]
    S512 = 512,
    #[choice(name = "_1024")]
    S1024 = 1024,
    #[choice(name = "_2048")]
    S2048 = 2048,
    #[choice(name = "_4096")]
    S4096 = 4096,
}
