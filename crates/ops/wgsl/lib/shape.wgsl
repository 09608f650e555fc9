// What flat shapes, patterns and gradients have in common. Lengths are in picture heights.

#import image
#import math

/// Turns an input with y pointing up into the picture's direction.
const Y_UP = vec2f(1.0, -1.0);

/// Where `uv` lies in a frame that is turned anticlockwise about the picture's centre.
fn turned(uv: vec2f, angle_in_degrees: f32) -> vec2f {
    return rotate2(centered(uv), radians(angle_in_degrees));
}

fn nonzero2(v: vec2f) -> vec2f {
    return vec2f(nonzero(v.x), nonzero(v.y));
}

/// 0 inside a shape and 1 outside, or the reverse for a negative `feather`. The edge is never sharper than a `pixel`.
fn outside(signed_distance: f32, feather: f32, pixel: f32) -> f32 {
    let soft = max(abs(feather), 0.75 * pixel) * select(1.0, -1.0, feather < 0.0);
    return soft_step(-soft, soft, signed_distance);
}

/// Bends 0..1 by a power: towards 0 for a positive `bias`, towards 1 for a negative one.
fn power_bias(x: f32, bias: f32) -> f32 {
    let bent = pow(clamp(select(x, 1.0 - x, bias < 0.0), 1e-20, 1.0), abs(bias) + 1.0);
    return select(bent, 1.0 - bent, bias < 0.0);
}

/// Where `x` falls in a gradient that may be mirrored about its start, and may start over past its end.
fn gradient_position(x: f32, mirrored: bool, repeated: bool) -> f32 {
    return select(select(x, abs(x), mirrored), select(fract(x), ping_pong(x), mirrored), repeated);
}
