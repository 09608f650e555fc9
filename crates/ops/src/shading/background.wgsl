//! The environment, on one triangle that covers the view.

#import lighting

struct Background {
    color: vec4f,
    blur: f32,
    distance: f32,
}

@group(0) @binding(0) var<uniform> background: Background;

struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Ray {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let wall = view.camera_to_clip * vec4f(0.0, 0.0, -max(background.distance, 1e-3), 1.0);
    let near = view.clip_to_camera * vec4f(corner, 0.0, 1.0);
    let sight = select(vec3f(0.0, 0.0, -1.0), near.xyz, view.eye.w > 0.5);
    return Ray(vec4f(corner, saturate(wall.z / wall.w), 1.0), (view.camera_to_world * vec4f(sight, 0.0)).xyz);
}

@fragment
fn paint(ray: Ray) -> @location(0) vec4f {
    let light = environment_specular(normalize(ray.direction), saturate(background.blur));
    return vec4f(light, 1.0) * background.color * view.tint;
}
