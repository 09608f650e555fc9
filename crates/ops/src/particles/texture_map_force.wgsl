#import force
#import gain
#import hash

struct Params {
    object_to_camera: mat4x4f,
    camera_to_object: mat4x4f,
    camera_to_clip: mat4x4f,
    colorization: vec4f,
    amount_xy: vec2f,
    variation_gain_and_bias: vec2f,
    amount: f32,
    amount_variation: f32,
    twist: f32,
    twist_variation: f32,
    spin: f32,
    spin_variation: f32,
    view_confinement: f32,
    depth_concentration: f32,
    center_depth: f32,
    colorize: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;

/// How far from the middle of the view particles go before they are nudged back; its edges are at 1.
const FREE_VIEW = vec2f(0.9);

/// From -1 to 1.
fn variation(index: u32, seed: u32) -> f32 {
    return 2.0 * gain_bias(hash_index(index, seed), params.variation_gain_and_bias) - 1.0;
}

fn push(index: u32) -> vec3f {
    let particle = particles[index];
    let seen = params.object_to_camera * vec4f(particle.position, 1.0);
    let clip = params.camera_to_clip * seen;
    let on_screen = clamp(clip.xy / max(clip.w, 1e-4), vec2f(-2.0), vec2f(2.0));
    let texel = textureSampleLevel(picture, picture_sampler, on_screen * vec2f(0.5, -0.5) + 0.5, 0.0);
    let slope = texel.rg * texel.a;

    let strength = saturate(length(slope));
    let spin = radians(params.spin + params.spin_variation * variation(index, 2u)) * strength;
    particles[index].orientation = quat_mul(particle.orientation, quat_from_axis_angle(vec3f(0.0, 0.0, 1.0), spin));
    particles[index].color = mix(particle.color, params.colorization, saturate(params.colorize * strength));

    let twist = radians(params.twist + params.twist_variation * variation(index, 1u));
    let amount = params.amount * (1.0 + params.amount_variation * variation(index, 0u));
    let inward = (clamp(on_screen, -FREE_VIEW, FREE_VIEW) - on_screen) * params.view_confinement;
    let across = rotate2(slope, twist) * params.amount_xy * amount + inward;
    let nearer = (-seen.z - params.center_depth) * params.depth_concentration;
    return (params.camera_to_object * vec4f(across, nearer, 0.0)).xyz;
}
