#import kernel

struct Params {
    count: u32,
    remembered: u32,
    mix_original: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<Point>;
@group(0) @binding(2) var<storage, read> history: array<Point>;

fn make_point(index: u32) -> Point {
    if index >= params.count {
        return separator();
    }
    let original = points[index];
    let last = history[index];
    if params.remembered == 0u || is_separator(original) || is_separator(last) {
        return original;
    }
    let share = saturate(params.mix_original);
    return Point(
        mix(last.position, original.position, share),
        mix(last.f1, original.f1, share),
        quat_slerp(last.orientation, original.orientation, share),
        mix(last.color, original.color, share),
        mix(last.scale, original.scale, share),
        mix(last.f2, original.f2, share),
    );
}
