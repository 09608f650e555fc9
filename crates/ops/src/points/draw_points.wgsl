#import marks

struct Dots {
    half_size: f32,
    scale_factor: i32,
    use_points_scale: i32,
    fade_nearest: f32,
}

@group(0) @binding(0) var<uniform> dots: Dots;

/// The share of its square that the dot covers.
const DOT_COVERAGE = 0.6;

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Corner {
    let point = points[vertex / 6u];
    if is_separator(point) {
        return HIDDEN;
    }
    let world = in_world(point.position);
    let middle = in_camera(world);
    let own_scale = select(vec2f(1.0), point.scale.xy, dots.use_points_scale != 0);
    let offset = corner_offset(vertex) * own_scale * dots.half_size * point_factor(point, dots.scale_factor);
    let color = vec4f(point.color.rgb, point.color.a * near_fade(-middle.z, dots.fade_nearest));
    return Corner(view.camera_to_clip * vec4f(middle.xy + offset, middle.z, 1.0), corner_uv(vertex), color, world);
}

@fragment
fn fill(at: Corner) -> @location(0) vec4f {
    // A dot of a pixel or two is spread over its square, as a mip level would, so that it does not flicker.
    let smallness = saturate(2.0 * fwidth(at.uv.x) - 0.2);
    let disc = mix(1.0 - smoothstep(0.375, 0.5, distance(at.uv, vec2f(0.5))), DOT_COVERAGE, smallness);
    return painted(at, select(disc, 1.0, HAS_PICTURE));
}
