// Effects that gather around a pixel, guided by a perspective camera's depth buffer.

const GOLDEN_ANGLE = 2.39996323;

/// Unfiltered: a depth between two surfaces belongs to neither, and some devices filter only at half precision.
fn depth_at(depths: texture_2d<f32>, uv: vec2f) -> f32 {
    let size = vec2f(textureDimensions(depths));
    return textureLoad(depths, vec2i(clamp(uv * size, vec2f(), size - 1.0)), 0).r;
}

/// The distance along the line of sight that a depth stands for, between clip planes at `near_far`.
fn view_distance(depth: f32, near_far: vec2f) -> f32 {
    let near = max(near_far.x, 1e-6);
    return 1.0 / max((1.0 - depth) / near + depth / max(near_far.y, near), 1e-10);
}

/// One of `count` points that cover the unit disc evenly.
fn disc_point(index: i32, count: i32, turn: f32) -> vec2f {
    let angle = f32(index) * GOLDEN_ANGLE + turn;
    return vec2f(cos(angle), sin(angle)) * sqrt((f32(index) + 0.5) / f32(count));
}
