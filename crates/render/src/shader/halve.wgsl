// One mip level from the one before.

#import blend

@group(0) @binding(0) var source: texture_2d<f32>;
/// It does not filter: samplers may do that in 8 bits, rounding up, so that every level is brighter than the last.
@group(0) @binding(1) var pixels: sampler;
override IS_8_BIT = false;

/// A mean of four bytes often falls halfway between two. This sends it to the lower on every device.
const TIE_BREAK = 1.0 / 16.0 / 255.0;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return sample_by_alpha(source, pixels, uv, 0.0) - select(0.0, TIE_BREAK, IS_8_BIT);
}
