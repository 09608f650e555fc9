// One mip level from the one before.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;
/// Samplers may filter 8-bit texels in 8 bits, rounding up at each step, so that every level is brighter than the last.
override IS_8_BIT = false;

/// A mean of four bytes often falls halfway between two. This sends it to the lower on every device.
const TIE_BREAK = 1.0 / 16.0 / 255.0;

fn texel(at: vec2f) -> vec4f {
    return textureLoad(source, clamp(vec2i(at), vec2i(), vec2i(textureDimensions(source)) - 1), 0);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    if !IS_8_BIT {
        return textureSampleLevel(source, smooth_sampler, uv, 0.0);
    }
    let place = uv * vec2f(textureDimensions(source)) - 0.5;
    let first = floor(place);
    let share = place - first;
    let upper = mix(texel(first), texel(first + vec2f(1.0, 0.0)), share.x);
    let lower = mix(texel(first + vec2f(0.0, 1.0)), texel(first + 1.0), share.x);
    return mix(upper, lower, share.y) - TIE_BREAK;
}
