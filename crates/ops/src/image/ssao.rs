use glam::{Vec2, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Texture, shader};

use super::passes::{blur, halved};

static PASS: Builtin = shader!("ssao.wgsl", "../../wgsl/lib/depth.wgsl");

const MAX_PASSES: i32 = 32;
/// In texels of the half-size picture: enough to hide the noise of the taps.
const SMOOTHING: f32 = 2.0;

/// Darkens the creases and corners of a rendered scene, which ambient light would hardly reach.
#[derive(Operator)]
#[op(name = "SSAO")]
#[output(Output, "The shaded picture.")]
#[output(DepthBuffer2, "DepthBuffer, passed on.")]
pub struct Ssao {
    /// The rendered picture.
    #[input(name = "Texture2d")]
    image: Texture,
    /// Its depth, from the same RenderTarget.
    depth_buffer: Texture,
    /// The camera's clip planes.
    #[input(default = Vec2::new(0.01, 1000.0))]
    near_far_range: Vec2,
    /// The distances between which there is shade. It fades out towards the far one.
    #[input(default = Vec2::new(0.01, 1000.0))]
    near_far_clip: Vec2,
    /// The colour of the shade. Alpha is its strength.
    #[input(default = Vec4::W, color)]
    color: Vec4,
    /// X is added to the shade, and Y multiplies it.
    #[input(default = Vec2::Y)]
    boost_shadows: Vec2,
    /// Each pass, up to 32, takes eight samples.
    #[input(default = 6.0)]
    passes: f32,
    /// How far the shade reaches, in 256ths of the picture's height.
    #[input(default = 6.0, range = 0.1..=100.0)]
    size: f32,
    /// At 0 the shade shows alone, on white.
    #[input(default = 1.0)]
    mix_original: f32,
    /// At 1 Color multiplies the picture, and at 0 it covers it.
    #[input(default = 1.0)]
    multiply_original: f32,
    /// Picks another pattern of samples.
    noise_offset: Vec2,
}

impl Eval for Ssao {
    type Output = (Texture, Texture);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let (gpu, half) = (cx.gpu()?, halved(self.image.size(), 1));
        let bindings = Bindings::new()
            .texture("depth", &self.depth_buffer)
            .texture("picture", &self.image)
            .value("color", self.color)
            .value("planes", self.near_far_range)
            .value("span", self.near_far_clip)
            .value("boost", self.boost_shadows)
            .value("noise_offset", self.noise_offset)
            .value("pairs", 4 * (self.passes as i32).clamp(1, MAX_PASSES))
            .value("radius", self.size / 256.0)
            .value("original", self.mix_original)
            .value("multiplies", self.multiply_original);
        let noisy = PASS.image(gpu, half, &bindings)?;
        let occlusion = blur(noisy, 100.0 * SMOOTHING / half.y as f32).render(gpu, half)?;
        let shading = bindings.constant("SHADES", true).texture("occlusion", &occlusion);
        Ok((PASS.image(gpu, self.image.size(), &shading)?, self.depth_buffer))
    }
}
