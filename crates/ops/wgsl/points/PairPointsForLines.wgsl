//! Joins two lists point by point, as short lines for DrawLines. The shorter list starts over.

#import point

/// Sets F1 to 0 at the start of each line and to 1 at its end.
override SetWTo01: bool;

/// Where the lines start.
@group(0) @binding(0) var<storage, read> GPoints: array<Point>;
/// Where the lines end.
@group(0) @binding(1) var<storage, read> GTargets: array<Point>;
/// A start, an end and a separator for each line. @count(3 * max(GPoints, GTargets))
@group(0) @binding(2) var<storage, read_write> OutBuffer: array<Point>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&OutBuffer) {
        return;
    }
    let pair = id.x / 3u;
    var point = separator();
    if id.x % 3u == 0u {
        point = GPoints[pair % arrayLength(&GPoints)];
    } else if id.x % 3u == 1u {
        point = GTargets[pair % arrayLength(&GTargets)];
    }
    point.f1 = select(point.f1, f32(id.x % 3u), SetWTo01);
    OutBuffer[id.x] = point;
}
