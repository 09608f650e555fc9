#import sdf

/// What a field has at one place.
struct Found {
    color: vec4f,
    /// The place in the space of the nearest shape.
    local: vec3f,
    distance: f32,
    /// The least share of the true distance that `distance` may be. Below 1 where a field is stretched unevenly.
    least_slope: f32,
}

struct Values {
    items: array<vec4f, 512>,
}

@group(0) @binding(1) var<uniform> values: Values;

/// Moves by constants only, so the compiler folds it away.
var<private> cursor: u32;

fn value(index: u32) -> vec4f {
    return values.items[cursor + index];
}

fn solid(local: vec3f, distance: f32) -> Found {
    return Found(vec4f(1.0), local, distance, 1.0);
}

fn chamfer_union(a: f32, b: f32, k: f32) -> f32 {
    return min(min(a, b), (a + b - k) * sqrt(0.5));
}

/// Looks like whichever surface is nearer, and like both within `k` of the seam.
fn combined(a: Found, b: Found, distance: f32, k: f32) -> Found {
    let share = saturate(0.5 + 0.5 * (abs(a.distance) - abs(b.distance)) / max(k, 1e-6));
    let local = select(a.local, b.local, share > 0.5);
    return Found(mix(a.color, b.color, share), local, distance, mix(a.least_slope, b.least_slope, share));
}
