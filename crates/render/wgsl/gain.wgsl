//! Curves that reshape a value in 0..1. At 0.5 they change nothing.

/// Schlick's bias.
fn apply_bias(x: f32, bias: f32) -> f32 {
    let b = clamp(bias, 1e-6, 1.0 - 1e-6);
    return x / ((1.0 / b - 2.0) * (1.0 - x) + 1.0);
}

/// Schlick's gain.
fn apply_gain(x: f32, gain: f32) -> f32 {
    let upper = f32(x >= 0.5);
    return 0.5 * (upper + apply_bias(2.0 * x - upper, mix(gain, 1.0 - gain, upper)));
}

/// Both, with the gain in `shape.x` and the bias in `shape.y`. The result is in 0..1.
fn gain_bias(x: f32, shape: vec2f) -> f32 {
    let bias_first = shape.x < 0.5;
    let gained = apply_gain(apply_bias(saturate(x), select(0.5, shape.y, bias_first)), shape.x);
    return saturate(apply_bias(gained, select(shape.y, 0.5, bias_first)));
}
