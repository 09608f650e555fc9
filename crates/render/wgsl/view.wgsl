//! The camera, transform, tint and fog that enclose a draw. Bindings 20 and up of group 0 are the renderer's.

struct View {
    object_to_clip: mat4x4f,
    object_to_world: mat4x4f,
    /// Turns normals; normalise the result.
    normal_to_world: mat4x4f,
    world_to_camera: mat4x4f,
    camera_to_world: mat4x4f,
    camera_to_clip: mat4x4f,
    clip_to_camera: mat4x4f,
    /// The camera's position with w = 1, or for an orthographic one the direction towards it with w = 0.
    eye: vec4f,
    /// The foreground colour.
    tint: vec4f,
    fog_color: vec4f,
    /// The viewport in pixels. `@builtin(position)` is not measured from its corner: pass the clip position on.
    size: vec2f,
    fog_distance: f32,
    fog_bias: f32,
}

@group(0) @binding(20) var<uniform> view: View;

override HAS_FOG: bool = false;

/// The unit vector from a place in the world towards the camera.
fn to_eye(world: vec3f) -> vec3f {
    let toward = view.eye.xyz - world * view.eye.w;
    // Software renderers divide three times for `normalize`.
    return toward * inverseSqrt(dot(toward, toward));
}

/// `rgb` as seen through the fog at a place in the world.
fn with_fog(rgb: vec3f, world: vec3f) -> vec3f {
    if !HAS_FOG {
        return rgb;
    }
    let depth = -(view.world_to_camera * vec4f(world, 1.0)).z;
    let density = pow(clamp(depth / view.fog_distance, 1e-6, 1.0), view.fog_bias);
    return mix(rgb, view.fog_color.rgb, saturate(density * view.fog_color.a));
}

/// One of the six corners of two triangles that span -1 to 1 and face +Z.
fn quad_corner(index: u32) -> vec2f {
    // One bit for each corner.
    return vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u)) * 2.0 - 1.0;
}
