//! Rings that travel outwards, alone or over an image.
//! @resolution

// The shared helpers: blend, color, gain, hash, image, math, noise, point, quaternion, ramp, sdf, time.
#import image
#import math
#import time

// Each field is an input. Annotations: @default, @range, @unit, @color, @bool, @enum(A, B).
struct Params {
    /// Rings in one picture height. @default(6) @range(0, 40)
    Rings: f32,
    /// The colour of the rings. @color @default(#ff9940)
    Tint: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// What to draw over. @optional
@group(0) @binding(1) var Image: texture_2d<f32>;

// `uv` runs from (0, 0) at the top left to (1, 1).
@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let wave = 0.5 + 0.5 * sin(TAU * (length(centered(uv)) * params.Rings - time.seconds));
    return mix(vec4f(sample_image(Image, uv).rgb, 1.0), params.Tint, wave);
}
