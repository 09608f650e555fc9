//! Points spread evenly over a sphere, in a spiral from top to bottom. Their +Z faces outwards.

#import hash
#import point

struct Params {
    /// How many points. @default(100) @range(1, 10000)
    Count: i32,
    /// The sphere's radius. @default(1)
    Radius: f32,
    /// The sphere's middle.
    Center: vec3f,
    /// Turns the spiral about Y. @range(-180, 180) @unit(degrees)
    StartAngle: f32,
    /// Turns each point about Y by up to this many radians, at random.
    Scatter: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points. @count(Count)
@group(0) @binding(1) var<storage, read_write> OutBuffer: array<Point>;

/// The golden angle, where a turn is 2^32. Its multiples wrap exactly, however many points there are.
const GOLDEN_ANGLE = 1640531527u;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&OutBuffer) {
        return;
    }
    let y = 1.0 - 2.0 * f32(id.x) / f32(max(params.Count - 1, 1));
    let spiral = TAU * f32(id.x * GOLDEN_ANGLE) / 4294967296.0;
    let angle = spiral + radians(params.StartAngle) + params.Scatter * hash_index(id.x, 0u);
    let ring = rotate2(vec2f(sqrt(saturate(1.0 - y * y)), 0.0), angle);
    let outward = vec3f(ring.x, y, ring.y);
    var point = point_at(params.Center + params.Radius * outward);
    point.orientation = quat_look_at(outward, vec3f(0.0, 1.0, 0.0));
    OutBuffer[id.x] = point;
}
