// Finds how hidden each place is, and then shades the picture by that.

#import hash
#import image
#import lib/depth
#import math

struct Params {
    color: vec4f,
    planes: vec2f,
    span: vec2f,
    boost: vec2f,
    noise_offset: vec2f,
    pairs: i32,
    radius: f32,
    original: f32,
    multiplies: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var depth: texture_2d<f32>;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var occlusion: texture_2d<f32>;
override SHADES = false;

fn hidden(uv: vec2f) -> f32 {
    let size = vec2f(textureDimensions(depth));
    // At half size `uv` lies on a corner of four texels, and rounding must not choose among them.
    let centre = (floor(uv * size + 0.25) + 0.5) / size;
    let own = view_distance(depth_at(depth, centre), params.planes);
    let turn = TAU * hash12(floor(uv * resolution) + params.noise_offset);
    var sum = 0.0;
    for (var pair = 0; pair < params.pairs; pair++) {
        let offset = params.radius * disc_point(pair, params.pairs, turn);
        let away = round(offset * size.y) / size;
        // On a plane, however steep, opposite depths average to the one between them.
        let ends = vec2f(depth_at(depth, centre + away), depth_at(depth, centre - away));
        let around = view_distance((ends.x + ends.y) / 2.0, params.planes);
        // Measured against the pair's true distance, or a gentle bend seen at a flat angle would count as a crease.
        let nearer = view_distance(min(ends.x, ends.y), params.planes);
        let rise = (own - around) / max(length(vec2f(own * length(offset), around - nearer)), 1e-10);
        let gap = (own - nearer) / max(own * abs(params.radius), 1e-10);
        sum += soft_step(0.05, 0.5, rise) * soft_step(12.0, 3.0, gap);
    }
    return sum / f32(params.pairs);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    if !SHADES {
        return vec4f(vec3f(hidden(uv)), 1.0);
    }
    let away = view_distance(depth_at(depth, uv), params.planes);
    let in_span = f32(away >= params.span.x) * soft_step(params.span.y, mix(params.span.x, params.span.y, 0.5), away);
    let shade = saturate((sample_level(occlusion, uv, 0.0).r + params.boost.x) * params.boost.y) * in_span;
    let lit = mix(vec4f(1.0), sample_level(picture, uv, 0.0), params.original);
    let dark = params.color.rgb * mix(vec3f(1.0), lit.rgb, params.multiplies);
    return vec4f(mix(lit.rgb, dark, shade * params.color.a), lit.a);
}
