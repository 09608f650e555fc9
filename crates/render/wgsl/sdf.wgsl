//! Signed distances, negative inside, to shapes centred on the origin.

fn sd_circle(p: vec2f, radius: f32) -> f32 {
    return length(p) - radius;
}

/// A rectangle whose corners are rounded without enlarging it.
fn sd_rect(p: vec2f, half_size: vec2f, corner: f32) -> f32 {
    let d = abs(p) - half_size + corner;
    return length(max(d, vec2f())) + min(max(d.x, d.y), 0.0) - corner;
}

fn sd_segment(p: vec2f, a: vec2f, b: vec2f) -> f32 {
    let along = saturate(dot(p - a, b - a) / max(dot(b - a, b - a), 1e-20));
    return distance(p, mix(a, b, along));
}

fn sd_sphere(p: vec3f, radius: f32) -> f32 {
    return length(p) - radius;
}

/// A box whose edges are rounded without enlarging it.
fn sd_box(p: vec3f, half_size: vec3f, edge: f32) -> f32 {
    let d = abs(p) - half_size + edge;
    return length(max(d, vec3f())) + min(max(d.x, max(d.y, d.z)), 0.0) - edge;
}

/// A ring around the Z axis; `thickness` is the radius of its tube.
fn sd_torus(p: vec3f, radius: f32, thickness: f32) -> f32 {
    return length(vec2f(length(p.xy) - radius, p.z)) - thickness;
}

/// The union of two shapes, melted together over the distance `k`.
fn smooth_union(a: f32, b: f32, k: f32) -> f32 {
    let overlap = max(k - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * k, 1e-10);
}

/// The union of two shapes, with a fillet of radius `k`.
fn round_union(a: f32, b: f32, k: f32) -> f32 {
    return max(k, min(a, b)) - length(max(k - vec2f(a, b), vec2f()));
}
