// One direction of a blur, or with no pairs a plain resize.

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

fn weight(texel: f32) -> f32 {
    return max(1.0 - 0.9 * texel / params.reach, 0.1) * saturate(params.reach + 1.0 - texel);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    var sum = sample_level(source, uv, 0.0);
    var total = 1.0;
    for (var pair = 0; pair < PAIRS; pair++) {
        let near = f32(2 * pair + 1);
        let both = weight(near) + weight(near + 1.0);
        let away = params.step * (near + weight(near + 1.0) / max(both, 1e-6));
        sum += both * (sample_level(source, uv + away, 0.0) + sample_level(source, uv - away, 0.0));
        total += 2.0 * both;
    }
    let color = sum / total;
    return vec4f(color.rgb * params.gain + params.offset, color.a);
}
