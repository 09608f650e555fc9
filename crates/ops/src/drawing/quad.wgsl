#import blend
#import view

struct Quad {
    color: vec4f,
    middle: vec3f,
    half_size: vec2f,
}

@group(0) @binding(0) var<uniform> quad: Quad;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;

override ON_SCREEN: bool = false;
override HAS_PICTURE: bool = false;
override IS_SMOOTH: bool = false;
override MIP_LEVELS: i32 = 1;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Corner {
    let corner = quad_corner(index);
    let uv = corner * vec2f(0.5, -0.5) + 0.5;
    let on_screen = vec4f(quad.middle + vec3f(corner * quad.half_size, 0.0), 1.0);
    return Corner(select(view.object_to_clip * vec4f(corner, 0.0, 1.0), on_screen, ON_SCREEN), uv);
}

/// A sampler would mix in the colour of transparent pixels, which gives scaled layers a dark outline.
fn sample_smoothly(uv: vec2f) -> vec4f {
    if MIP_LEVELS == 1 {
        return sample_by_alpha(picture, picture_sampler, uv, 0.0);
    }
    let pixel = uv * vec2f(textureDimensions(picture));
    let level = min(log2(max(1.0, max(length(dpdx(pixel)), length(dpdy(pixel))))), f32(MIP_LEVELS - 1));
    let finer = sample_by_alpha(picture, picture_sampler, uv, floor(level));
    return cross_fade(finer, sample_by_alpha(picture, picture_sampler, uv, ceil(level)), fract(level));
}

@fragment
fn paint(at: Corner) -> @location(0) vec4f {
    var color = quad.color * view.tint;
    if IS_SMOOTH {
        color *= sample_smoothly(at.uv);
    } else if HAS_PICTURE {
        color *= textureSample(picture, picture_sampler, at.uv);
    }
    return vec4f(color.rgb, saturate(color.a));
}
