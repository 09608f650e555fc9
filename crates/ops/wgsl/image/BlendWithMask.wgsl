//! Shows one image where a mask is black and another where it is white.
//! @resolution

#import blend
#import image
#import lib/fit

struct Params {
    /// Multiplies ImageA. @color
    ColorA: vec4f,
    /// Multiplies ImageB. @color
    ColorB: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// Shows where the mask is black, and sets the size.
@group(0) @binding(1) var ImageA: texture_2d<f32>;
/// Shows where the mask is white. It keeps its shape and covers the picture. @optional
@group(0) @binding(2) var ImageB: texture_2d<f32>;
/// Only its red counts.
@group(0) @binding(3) var Mask: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let a = sample_image(ImageA, uv) * params.ColorA;
    let b = sample_image(ImageB, fitted(ImageB, uv, true)) * params.ColorB;
    return cross_fade(a, b, saturate(sample_image(Mask, uv).r));
}
