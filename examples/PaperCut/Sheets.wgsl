//! A stack of paper with a drifting hole cut through it. Each sheet casts a shadow on the next.
//! @resolution

#import image
#import math
#import noise
#import ramp

struct Params {
    /// One whole loop runs from 0 to 1.
    Phase: f32,
    /// How many sheets there are. @default(9) @range(2, 30)
    Count: i32,
    /// How far the cuts stray from an oval. @default(0.3) @range(0, 1)
    Wobble: f32,
    /// Where shadows fall, in picture heights. @default(0.022, 0.038)
    Shadow: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// From the lowest sheet to the top one. @gradient @default(0 #000000, 1 #ffffff)
@group(0) @binding(1) var Colors: texture_2d<f32>;

/// The whole part is the sheet that shows at `p`. The noise travels in a circle, so it loops.
fn level(p: vec2f) -> f32 {
    let drift = rotate2(vec2f(0.22, 0.0), TAU * params.Phase);
    let wobble = simplex(vec3f(1.7 * p + vec2f(drift.x, 0.0), drift.y + 3.0));
    let radius = length(p * vec2f(0.9, 1.5));
    let top = f32(params.Count - 1);
    let height = radius * (1.55 + 1.3 * params.Wobble * wobble) - 0.42;
    return clamp(top * height, 0.0, top + 0.5);
}

/// A sheet's colour, where the stack towards the light is `above` high.
fn sheet(index: f32, above: f32) -> vec3f {
    let color = sample_gradient(Colors, index / f32(params.Count - 1)).rgb;
    let shadow = smoothstep(0.0, 0.07, (above - index - 1.0) / f32(params.Count));
    return color * mix(vec3f(1.0), vec3f(0.55, 0.45, 0.6), shadow);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = centered(uv);
    let here = level(p);
    let above = level(p - params.Shadow);
    let pixel = max(fwidth(here), 1e-4);
    // Within a pixel of its edge, a sheet blends with the one below.
    let index = floor(here);
    let cover = saturate(fract(here) / pixel);
    return vec4f(mix(sheet(max(index - 1.0, 0.0), above), sheet(index, above), cover), 1.0);
}
