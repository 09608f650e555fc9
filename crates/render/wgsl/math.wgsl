//! Constants and small functions that WGSL lacks.

const PI = 3.14159265358979;
const TAU = 6.28318530717959;

/// The floored remainder, which has the sign of `divisor`.
fn modulo(x: f32, divisor: f32) -> f32 {
    return x - divisor * floor(x / divisor);
}

/// 0 up to 1 and back down, over a period of 2.
fn ping_pong(x: f32) -> f32 {
    return 1.0 - abs(modulo(x, 2.0) - 1.0);
}

/// `x`, moved just off zero so that it can divide.
fn nonzero(x: f32) -> f32 {
    return select(x, select(1e-8, -1e-8, x < 0.0), abs(x) < 1e-8);
}

/// The quintic fade from 0 to 1.
fn fade(x: f32) -> f32 {
    return x * x * x * (x * (x * 6.0 - 15.0) + 10.0);
}

/// `smoothstep` that also takes equal or reversed edges.
fn soft_step(low: f32, high: f32, x: f32) -> f32 {
    let t = saturate((x - low) / nonzero(high - low));
    return t * t * (3.0 - 2.0 * t);
}

/// Turns `p` from +X towards +Y.
fn rotate2(p: vec2f, angle: f32) -> vec2f {
    let c = cos(angle);
    let s = sin(angle);
    return vec2f(c * p.x - s * p.y, s * p.x + c * p.y);
}

/// The unit vector along `v`, or `fallback` when `v` has no length.
fn normalize_or(v: vec3f, fallback: vec3f) -> vec3f {
    let squared = dot(v, v);
    return select(fallback, v * inverseSqrt(squared), squared > 1e-20);
}

/// Tests the bits, since drivers may assume that comparisons never meet a NaN.
fn is_nan(x: f32) -> bool {
    return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u;
}

fn not_a_number() -> f32 {
    // A variable, because a constant expression may not be NaN.
    var bits = 0x7fc00000u;
    return bitcast<f32>(bits);
}
