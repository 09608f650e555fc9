//! Gradients and curves as the textures that `#import ramp` reads.

use std::sync::Arc;

use glam::{UVec2, Vec4};
use half::f16;
use tiller_graph::{Curve, Gradient, GradientStep};
use tiller_render::{Gpu, RenderError, Texture, TextureDesc};

const WIDTH: u32 = 1024;

/// A linear gradient through these positions and colours, for an input's default.
pub fn gradient(steps: &[(f32, [f32; 4])]) -> Arc<Gradient> {
    let steps =
        steps.iter().map(|&(position, color)| GradientStep { position, color: color.into() });
    Arc::new(Gradient::new(Default::default(), steps.collect()))
}

pub fn gradient_texture(gpu: &Gpu, gradient: &Gradient) -> Result<Texture, RenderError> {
    bake(gpu, |position| gradient.sample(position))
}

/// The part of the curve from 0 to 1.
pub fn curve_texture(gpu: &Gpu, curve: &Curve) -> Result<Texture, RenderError> {
    bake(gpu, |position| {
        let value = curve.sample(position.into()) as f32;
        let coarse = f16::from_f32(value).clamp(f16::MIN, f16::MAX).to_f32();
        Vec4::new(coarse, value - coarse, 0.0, 1.0)
    })
}

fn bake(gpu: &Gpu, sample: impl Fn(f32) -> Vec4) -> Result<Texture, RenderError> {
    let texel = |index| sample(index as f32 / (WIDTH - 1) as f32).to_array().map(f16::from_f32);
    let texels: Vec<_> = (0..WIDTH).map(texel).collect();
    let desc = TextureDesc::new(UVec2::new(WIDTH, 1), Texture::WORKING_FORMAT);
    Texture::with_data(gpu, desc, bytemuck::cast_slice(&texels))
}
