//! Equirectangular pictures: the middle looks along -Z, and the top row is +Y.

#import math

/// Where `direction` lies in a panorama that is turned about +Y by `turns`.
fn panorama_uv(direction: vec3f, turns: f32) -> vec2f {
    let around = atan2(direction.x, nonzero(-direction.z)) / TAU;
    return vec2f(fract(around + 0.5 + turns), acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

/// The direction that `uv` shows.
fn panorama_direction(uv: vec2f) -> vec3f {
    let around = (uv.x - 0.5) * TAU;
    let down = uv.y * PI;
    return vec3f(sin(down) * sin(around), cos(down), -sin(down) * cos(around));
}
