// `field` is appended to this.

#import material

struct March {
    occlusion_color: vec4f,
    occlusion_reach: f32,
    texture_scale: f32,
    normal_span: f32,
    max_steps: u32,
    min_distance: f32,
    max_distance: f32,
    step_size: f32,
    fade_distance: f32,
}

@group(0) @binding(0) var<uniform> march: March;

/// The members of `Mapping`, by number.
override MAPPING: i32 = 1;

/// In object space.
struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) start: vec3f,
    @location(1) direction: vec3f,
}

struct Painted {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Ray {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    let near = view.clip_to_camera * vec4f(corner, 0.0, 1.0);
    let start = near.xyz / near.w;
    let direction = mix(vec3f(0.0, 0.0, -1.0), start, view.eye.w);

    let to_world = view.object_to_world;
    let cofactors = mat3x3f(
        cross(to_world[1].xyz, to_world[2].xyz),
        cross(to_world[2].xyz, to_world[0].xyz),
        cross(to_world[0].xyz, to_world[1].xyz),
    );
    let to_object = transpose(cofactors) * (1.0 / dot(to_world[0].xyz, cofactors[0]));
    return Ray(
        vec4f(corner, 0.5, 1.0),
        to_object * (view.camera_to_world * vec4f(start, 1.0) - to_world[3]).xyz,
        to_object * (view.camera_to_world * vec4f(direction, 0.0)).xyz,
    );
}

/// From the corners of a tetrahedron, in a loop so that the field is compiled once for all four.
fn slope_at(place: vec3f) -> vec3f {
    let span = max(march.normal_span, 1e-5);
    var slope = vec3f();
    for (var i = 0u; i < 4u; i++) {
        let corner = vec3f((vec3u(9u, 10u, 12u) >> vec3u(i)) & vec3u(1u)) * 2.0 - 1.0;
        slope += corner * field(place + corner * span).distance;
    }
    return slope / (4.0 * span);
}

/// How much nearer other surfaces are, along the normal, than they would be over a plane whose field is so `steep`.
fn occlusion_at(place: vec3f, normal: vec3f, steep: f32) -> f32 {
    var hidden = 0.0;
    for (var i = 1; i <= 3; i++) {
        let reach = max(march.occlusion_reach, 1e-4) * f32(i * i) / 18.0;
        hidden += saturate(1.0 - field(place + normal * reach).distance / (reach * steep)) / f32(i + 1);
    }
    return saturate(hidden);
}

/// The two directions in which maps run.
fn map_axes(normal: vec3f) -> mat2x3f {
    let facing = abs(normal);
    let is_triplanar = MAPPING < 2;
    if MAPPING == 3 || is_triplanar && facing.x > max(facing.y, facing.z) {
        return mat2x3f(vec3f(0.0, 0.0, -1.0), vec3f(0.0, 1.0, 0.0));
    }
    if MAPPING == 4 || is_triplanar && facing.y > facing.z {
        return mat2x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, -1.0));
    }
    return mat2x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0));
}

@fragment
fn paint(ray: Ray) -> Painted {
    let direction = normalize(ray.direction);
    var travelled = 0.0;
    var found: Found;
    for (var i = 0u; i < march.max_steps; i++) {
        found = field(ray.start + direction * travelled);
        if !(abs(found.distance) > march.min_distance * found.least_slope && travelled < march.max_distance) {
            break;
        }
        travelled += found.distance * march.step_size;
    }
    let gap = max(abs(found.distance) / found.least_slope - march.min_distance, 0.0) / max(march.fade_distance, 1e-6);
    let is_hit = gap < 1.0 && travelled >= 0.0 && travelled < march.max_distance;

    let place = ray.start + direction * travelled;
    var normal = -direction;
    var hidden = 0.0;
    if is_hit {
        let slope = slope_at(place);
        normal = normalize_or(slope, vec3f(0.0, 0.0, 1.0));
        hidden = occlusion_at(place, normal, min(max(length(slope), found.least_slope), 1.0)) * march.occlusion_color.a;
    }
    let axes = map_axes(normal);
    let uv = select(found.local, place, MAPPING == 0) * axes * vec2f(1.0, -1.0) / march.texture_scale + 0.5;
    let clip = view.object_to_clip * vec4f(place, 1.0);
    let color = shade(
        Fragment(
            clip,
            (view.object_to_world * vec4f(place, 1.0)).xyz,
            (view.normal_to_world * vec4f(normal, 0.0)).xyz,
            (view.object_to_world * vec4f(axes[0], 0.0)).xyz,
            (view.object_to_world * vec4f(axes[1], 0.0)).xyz,
            uv.xyxy,
            found.color * vec4f(mix(vec3f(1.0), march.occlusion_color.rgb, hidden), 1.0 - gap),
        ),
        true,
    );
    if !is_hit {
        discard;
    }
    return Painted(color, saturate(clip.z / clip.w));
}
