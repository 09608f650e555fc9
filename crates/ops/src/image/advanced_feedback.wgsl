#import color
#import image
#import lib/neighbours
#import math

struct Params {
    /// Is added to hue, saturation and value.
    shift: vec3f,
    offset: vec2f,
    amount: f32,
    drift: f32,
    shade: f32,
    slope_radius: f32,
    edge_radius: f32,
    twist: f32,
    zoom: f32,
    turn: f32,
    dimming: f32,
    edge_gain: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var last: texture_2d<f32>;
@group(0) @binding(2) var blurred: texture_2d<f32>;

/// Areas brighter than this are dimmed.
const BRIGHT = 0.8;
/// Keeps the loop from running away to infinity.
const MAX_VALUE = 16.0;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let moved = to_uv(rotate2(centered(uv) - params.offset, params.turn) / nonzero(params.zoom));
    let rise = slope(blurred, moved, params.slope_radius, vec3f(1.0 / 3.0));
    let at = moved + displacement(rise, params.amount, params.drift, params.twist);
    let color = sample_level(last, at, 0.0);

    let hsv = rgb_to_hsv(max(color.rgb, vec3f())) + params.shift;
    let glare = max(grey(sample_level(blurred, at, 0.0).rgb) - BRIGHT, 0.0);
    let value = hsv.z * (1.0 - params.shade * length(rise))
        + params.edge_gain * edge_strength(last, at, params.edge_radius)
        - params.dimming * glare;
    return vec4f(hsv_to_rgb(vec3f(hsv.x, saturate(hsv.y), clamp(value, 0.0, MAX_VALUE))), color.a);
}
