// The axes, square and circle of each point, as lines.

#import kernel

struct Params {
    first: u32,
    /// The points of the result that each point has.
    stride: u32,
    size: f32,
    sprite_size: f32,
    use_w_for_size: i32,
    show_axis: i32,
    show_sprite_plane: i32,
    show_xy_radius: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<Point>;

// Where each outline starts among a point's share of the result. Each ends with a separator.
const SQUARE = 9u;
const CIRCLE = 15u;

fn make_point(index: u32) -> Point {
    let source = points[params.first + index / params.stride];
    let part = index % params.stride;
    var point = point_at(vec3f());
    var is_shown: bool;
    if part < SQUARE {
        let axis = vec3f(vec3u(part / 3u) == vec3u(0u, 1u, 2u));
        point.position = axis * params.size * f32(part % 3u);
        point.color = vec4f(mix(vec3f(0.2), vec3f(1.0), axis), 1.0);
        is_shown = params.show_axis != 0 && part % 3u < 2u;
    } else if part < CIRCLE {
        point.position = vec3f(rotate2(vec2f(params.sprite_size / 100.0), TAU * f32(part - SQUARE) / 4.0), 0.0);
        is_shown = params.show_sprite_plane != 0 && part < CIRCLE - 1u;
    } else {
        let sides = params.stride - CIRCLE - 2u;
        point.position = vec3f(rotate2(vec2f(params.size, 0.0), TAU * f32(part - CIRCLE) / f32(sides)), 0.0);
        is_shown = params.show_xy_radius != 0 && part - CIRCLE <= sides;
    }
    if !is_shown || is_separator(source) {
        return separator();
    }
    let scale = source.scale * point_factor(source, params.use_w_for_size);
    point.position = source.position + quat_rotate(source.orientation, point.position * scale);
    return point;
}
