// Compares contents, since whether the input is the same buffer as before depends on what was cached.

#import kernel

/// The points as bits, in which a separator equals itself.
@group(0) @binding(0) var<storage, read> points: array<array<vec4u, 4>>;
@group(0) @binding(1) var<storage, read> last_points: array<array<vec4u, 4>>;
@group(0) @binding(2) var<storage, read> history: array<Point>;

fn make_point(index: u32) -> Point {
    let now = points[index];
    let then = last_points[index];
    if all((now[0] == then[0]) & (now[1] == then[1]) & (now[2] == then[2]) & (now[3] == then[3])) {
        return history[index];
    }
    let place = bitcast<vec4f>(now[0]);
    let size = bitcast<vec4f>(now[3]);
    return Point(place.xyz, place.w, bitcast<vec4f>(now[1]), bitcast<vec4f>(now[2]), size.xyz, size.w);
}
