// One direction of a blur, or with no pairs a plain resize.

#import blend
#import image

struct Params {
    /// One texel along the blur, in UV units.
    step: vec2f,
    /// In texels.
    reach: f32,
    gain: f32,
    offset: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var source: texture_2d<f32>;
/// Taps on each side. Each lies between two texels and reads both.
override PAIRS = 0;
/// From the first pass to the last, colours are weighted by their alpha, so that clear pixels darken no edge.
override IS_FIRST = false;
override IS_LAST = false;
/// What every colour weighs besides its alpha, which keeps the colour where everything is clear.
const LEAST_WEIGHT = 1.0 / 1024.0;

fn tap(uv: vec2f) -> vec4f {
    let color = sample_level(source, uv, 0.0);
    return select(color, premultiply(color) + vec4f(color.rgb * LEAST_WEIGHT, 0.0), IS_FIRST);
}

fn weight(texel: f32) -> f32 {
    return max(1.0 - 0.9 * texel / params.reach, 0.1) * saturate(params.reach + 1.0 - texel);
}

/// The mean of the four texels around `uv`. Filtering would mix them before they are weighted.
fn four_texels(uv: vec2f) -> vec4f {
    let half = 0.5 * texel_size(source);
    let mirrored = half * vec2f(1.0, -1.0);
    return 0.25 * (tap(uv + half) + tap(uv - half) + tap(uv + mirrored) + tap(uv - mirrored));
}

fn both_sides(uv: vec2f, texels: f32) -> vec4f {
    return tap(uv + params.step * texels) + tap(uv - params.step * texels);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    if IS_FIRST && PAIRS == 0 {
        return four_texels(uv);
    }
    var sum = tap(uv);
    var total = 1.0;
    for (var pair = 0; pair < PAIRS; pair++) {
        let near = f32(2 * pair + 1);
        let both = weight(near) + weight(near + 1.0);
        if IS_FIRST {
            sum += weight(near) * both_sides(uv, near) + weight(near + 1.0) * both_sides(uv, near + 1.0);
        } else {
            sum += both * both_sides(uv, near + weight(near + 1.0) / max(both, 1e-6));
        }
        total += 2.0 * both;
    }
    let color = sum / total;
    let rgb = select(color, straighten(color + vec4f(0.0, 0.0, 0.0, LEAST_WEIGHT)), IS_LAST).rgb;
    return vec4f(rgb * params.gain + params.offset, color.a);
}
