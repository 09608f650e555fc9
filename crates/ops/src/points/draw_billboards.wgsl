#import marks
#import ramp
#import scatter

struct Boards {
    half_size: vec2f,
    use_w_for_scale: i32,
    use_point_scale: i32,
    offset: vec3f,
    orientation: i32,
    rotation_axis: vec3f,
    rotate_z: f32,
    random_position: vec3f,
    randomize: f32,
    random_phase: f32,
    random_rotate: f32,
    random_scale: f32,
    color_variation_mode: i32,
    scale_distribution: i32,
    spread_length: f32,
    spread_phase: f32,
    spread_ping_pong: i32,
    spread_repeat: i32,
    atlas_mode: i32,
    atlas_size: vec2i,
    fx_texture_amount: vec4f,
    fx_texture_mode: i32,
    too_close_fade_out: i32,
}

@group(0) @binding(0) var<uniform> boards: Boards;
@group(0) @binding(1) var colors: texture_2d<f32>;
@group(0) @binding(2) var scales: texture_2d<f32>;
@group(0) @binding(3) var effects: texture_2d<f32>;
@group(0) @binding(4) var effects_sampler: sampler;

override HAS_EFFECTS: bool = false;

fn spread(index: u32) -> f32 {
    let share = f32(index) / f32(max(arrayLength(&points) - 1u, 1u));
    let at = (share - 0.5) / nonzero(boards.spread_length) + 0.5 + boards.spread_phase;
    let repeats = boards.spread_repeat != 0;
    let once = select(saturate(at), fract(at), repeats);
    return select(once, ping_pong(2.0 * once), boards.spread_ping_pong != 0);
}

/// The point's place from 0 to 1, by one of the modes of `Distribution`.
fn distributed(mode: i32, index: u32, seed: u32, depth: f32) -> f32 {
    switch mode {
        case 1: { return hash_index(index, seed); }
        case 2: { return spread(index); }
        case 3: { return points[index].f1; }
        case 4: { return depth / view.fog_distance; }
        default: { return drifting_random(index, seed, boards.random_phase).w; }
    }
}

/// What the effects picture holds where the point is on screen.
fn effect_at(position: vec3f) -> vec4f {
    let clip = view.object_to_clip * vec4f(position, 1.0);
    return textureSampleLevel(effects, effects_sampler, clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, 0.0);
}

fn atlas_uv(uv: vec2f, place: f32) -> vec2f {
    let size = clamp(boards.atlas_size, vec2i(1), vec2i(4096));
    let cell = min(i32(saturate(place) * f32(size.x * size.y)), size.x * size.y - 1);
    return (uv + vec2f(vec2i(cell % size.x, cell / size.x))) / vec2f(size);
}

/// Takes an offset on the board to the camera's space.
fn oriented(offset: vec3f, point: Point) -> vec3f {
    let to_camera = view.world_to_camera * view.object_to_world;
    if boards.orientation == 2 {
        return (to_camera * vec4f(quat_rotate(point.orientation, offset), 0.0)).xyz;
    }
    let own_x = (to_camera * vec4f(quat_rotate(point.orientation, vec3f(1.0, 0.0, 0.0)), 0.0)).xy;
    let x = normalize_or(vec3f(own_x * f32(boards.orientation), 0.0), vec3f(1.0, 0.0, 0.0)).xy;
    return vec3f(offset.x * x + offset.y * vec2f(-x.y, x.x), offset.z);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Corner {
    let index = vertex / 6u;
    let point = points[index];
    if is_separator(point) {
        return HIDDEN;
    }
    var color = point.color;
    // A turn, a growth and a scatter.
    var effect = vec3f();
    if HAS_EFFECTS {
        let texel = effect_at(point.position);
        color *= select(vec4f(1.0), mix(vec4f(1.0), texel, boards.fx_texture_amount), boards.fx_texture_mode == 0);
        effect = select(texel.rgb * boards.fx_texture_amount.rgb, vec3f(), boards.fx_texture_mode == 0);
    }
    let randomness = boards.randomize + effect.z;
    let shift = randomness * (2.0 * drifting_random(index, 0u, boards.random_phase) - 1.0);
    let spin = randomness * (2.0 * drifting_random(index, 1u, boards.random_phase).x - 1.0);
    let world = in_world(point.position + shift.xyz * boards.random_position);
    let middle = in_camera(world);
    let depth = -middle.z;

    var size = boards.half_size * sample_curve(scales, distributed(boards.scale_distribution, index, 2u, depth));
    size *= select(vec2f(1.0), point.scale.xy, boards.use_point_scale != 0);
    size *= select(1.0, point.f1, boards.use_w_for_scale != 0) * max(1.0 + shift.w * boards.random_scale + effect.y, 0.0);
    let angle = radians(boards.rotate_z + spin * boards.random_rotate) + TAU * effect.x;
    let on_board = (vec3f(corner_offset(vertex), 0.0) + boards.offset) * size.xyx;
    let offset = oriented(quat_rotate(quat_from_axis_angle(boards.rotation_axis, angle), on_board), point);

    color *= sample_gradient(colors, distributed(boards.color_variation_mode, index, 3u, depth));
    color.a *= near_fade(depth, 2.0 * length(size) * f32(boards.too_close_fade_out));
    let uv = atlas_uv(corner_uv(vertex), distributed(boards.atlas_mode, index, 4u, depth));
    return Corner(view.camera_to_clip * vec4f(middle + offset, 1.0), uv, color, world);
}

@fragment
fn fill(at: Corner) -> @location(0) vec4f {
    return painted(at, 1.0);
}
