#import blend
#import image
#import math

struct Params {
    reach: vec2f,
    taps: i32,
    last_weight: f32,
    /// Radians for full red, and the reach that full green adds, as a share.
    steering_factors: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var steering: texture_2d<f32>;
/// With ADDS, light that the result is added to.
@group(0) @binding(3) var earlier: texture_2d<f32>;
override STEERED = false;
override ADDS = false;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    var reach = params.reach;
    if STEERED {
        let steer = sample_level(steering, uv, 0.0).rg * params.steering_factors;
        reach = rotate2(reach, -steer.x) * (1.0 + steer.y);
    }
    var sum = premultiply(sample_level(source, uv, 0.0));
    var total = 1.0;
    let weighted_taps = params.taps - i32(params.last_weight == 0.0);
    for (var tap = 1; tap <= weighted_taps; tap++) {
        let share = f32(tap) / f32(params.taps);
        let away = reach * vec2f(1.0, aspect()) * share;
        let weight = mix(1.0, params.last_weight, share);
        sum += weight * (premultiply(sample_level(source, uv + away, 0.0)) + premultiply(sample_level(source, uv - away, 0.0)));
        total += 2.0 * weight;
    }
    if ADDS {
        return vec4f(sum.rgb / total + sample_level(earlier, uv, 0.0).rgb, 1.0);
    }
    return straighten(sum / total);
}
