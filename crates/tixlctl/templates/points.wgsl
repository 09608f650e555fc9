//! Points on a wavy ring.

// A Point has position, f1, orientation, color, scale and f2.
#import point
#import time

// Each field is an input. Annotations: @default, @range, @unit, @color, @bool, @enum(A, B).
struct Params {
    /// How many points. @default(200) @range(1, 10000)
    Count: i32,
    /// The size of the ring. @default(0.7)
    Radius: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
// To change other points, add `var<storage, read> Points: array<Point>` and drop @count.
/// The points. @count(Count)
@group(0) @binding(1) var<storage, read_write> Output: array<Point>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&Output) {
        return;
    }
    let angle = TAU * f32(id.x) / f32(params.Count);
    let radius = params.Radius * (1.0 + 0.1 * sin(8.0 * angle + time.seconds));
    Output[id.x] = point_at(vec3f(radius * cos(angle), radius * sin(angle), 0.0));
}
