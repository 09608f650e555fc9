#import kernel

struct Params {
    trail_length: u32,
    remembered: u32,
    longest_jump: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<Point>;
@group(0) @binding(2) var<storage, read> history: array<Point>;

fn make_point(index: u32) -> Point {
    let age = index % (params.trail_length + 1u);
    let head = points[index / (params.trail_length + 1u)];
    if age == 0u {
        return head;
    }
    if age == params.trail_length || params.remembered == 0u {
        return separator();
    }
    let point = history[index - 1u];
    if age == 1u && params.longest_jump > 0.0 && distance(point.position, head.position) > params.longest_jump {
        return separator();
    }
    return point;
}
