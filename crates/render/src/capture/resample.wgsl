//! Stretches a texture over the target, averaging all that falls in a pixel.

#import blend

struct Params {
    size: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    // A bilinear tap covers two texels each way.
    let taps = clamp(ceil(vec2f(textureDimensions(source)) / params.size / 2.0), vec2f(1.0), vec2f(32.0));
    var sum = vec4f();
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            sum += premultiply(textureSampleLevel(source, smooth_sampler, uv + (vec2f(x, y) / taps - 0.5) / params.size, 0.0));
        }
    }
    return straighten(sum / (taps.x * taps.y));
}
