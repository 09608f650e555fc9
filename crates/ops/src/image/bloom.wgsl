// One step down Bloom's pyramid, or one step back up.

#import blend
#import image

struct Params {
    source_tint: vec4f,
    own_tint: vec4f,
    weights: vec3f,
    threshold: f32,
    ceiling: f32,
    spread: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var source: texture_2d<f32>;
/// On the way up, the level that `source` is added to.
@group(0) @binding(2) var own: texture_2d<f32>;
override TAKES_BRIGHT = false;
override ADDS = false;

fn tap(uv: vec2f) -> vec3f {
    let color = sample_level(source, uv, 0.0);
    if !TAKES_BRIGHT {
        return color.rgb;
    }
    let rgb = clamp(premultiply(color).rgb, vec3f(), vec3f(params.ceiling));
    return rgb * saturate(dot(rgb, params.weights) - params.threshold);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    // Each tap falls between texels, so that four of them make a tent.
    let away = texel_size(source) * params.spread * select(1.0, 0.75, ADDS);
    let crosswise = away * vec2f(1.0, -1.0);
    let blurred = (tap(uv + away) + tap(uv - away) + tap(uv + crosswise) + tap(uv - crosswise)) / 4.0;
    if ADDS {
        return vec4f(blurred * params.source_tint.rgb + sample_level(own, uv, 0.0).rgb * params.own_tint.rgb, 1.0);
    }
    return vec4f(blurred, 1.0);
}
