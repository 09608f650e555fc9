import bevy_pbr::render::{forward_io::VertexOutput, mesh_view_bindings::view};

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> tint: vec4f;

@fragment
fn fragment(at: VertexOutput) -> @location(0) vec4f {
    let to_light = normalize(vec3f(0.4, 0.6, 1.0));
    let to_eye = normalize(view.world_position - at.world_position.xyz);
    let shine = pow(max(dot(at.world_normal, normalize(to_light + to_eye)), 0.0), 48.0);
    return vec4f(tint.rgb * (0.15 + 0.85 * max(dot(at.world_normal, to_light), 0.0)) + 0.2 * shine, 1.0);
}
