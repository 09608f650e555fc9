// What dots, billboards and lines share: six vertices for each, and how they are painted.

#import point
#import view

struct Paint {
    color: vec4f,
    alpha_cut_off: f32,
}

@group(1) @binding(0) var<uniform> paint: Paint;
@group(1) @binding(1) var<storage, read> points: array<Point>;
@group(1) @binding(2) var picture: texture_2d<f32>;
@group(1) @binding(3) var picture_sampler: sampler;

override HAS_PICTURE: bool = false;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) world: vec3f,
}

/// Beyond the far plane.
const HIDDEN = Corner(vec4f(0.0, 0.0, 2.0, 1.0), vec2f(), vec4f(), vec3f());

/// Which corner of its quad a vertex is, from (0, 0) at the top left.
fn corner_uv(vertex: u32) -> vec2f {
    return quad_corner(vertex % 6u) * 0.5 + 0.5;
}

/// The same corner from -1 to 1, with y up.
fn corner_offset(vertex: u32) -> vec2f {
    return quad_corner(vertex % 6u) * vec2f(1.0, -1.0);
}

fn in_world(position: vec3f) -> vec3f {
    return (view.object_to_world * vec4f(position, 1.0)).xyz;
}

fn in_camera(world: vec3f) -> vec3f {
    return (view.world_to_camera * vec4f(world, 1.0)).xyz;
}

/// 0 up to the depth `near`, and 1 from twice that.
fn near_fade(depth: f32, near: f32) -> f32 {
    return select(1.0, saturate(depth / near - 1.0), near > 0.0);
}

/// The fragment's colour, where the mark's own shape covers `coverage` of it.
fn painted(at: Corner, coverage: f32) -> vec4f {
    var color = at.color * paint.color * view.tint;
    if HAS_PICTURE {
        color *= textureSample(picture, picture_sampler, at.uv);
    }
    let alpha = saturate(color.a * coverage);
    if alpha <= paint.alpha_cut_off {
        discard;
    }
    return vec4f(with_fog(color.rgb, at.world), alpha);
}
