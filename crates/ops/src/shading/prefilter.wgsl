//! Gathers a panorama over a GGX lobe, or above a roughness of 1 over the cosine lobe of a matte surface.

#import panorama
#import quaternion

struct Params {
    roughness: f32,
    samples: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var panorama: texture_2d<f32>;
@group(0) @binding(2) var panorama_sampler: sampler;

const GOLDEN_ANGLE = 2.39996323;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let frame = quat_look_at(panorama_direction(uv), vec3f(0.0, 1.0, 0.0));
    let is_matte = params.roughness > 1.0;
    let alpha_squared = pow(min(params.roughness, 1.0), 4.0);
    let size = vec2f(textureDimensions(panorama));
    let texel_angle = 4.0 * PI / (size.x * size.y);
    var sum = vec4f();
    for (var i = 0u; i < params.samples; i++) {
        let share = (f32(i) + 0.5) / f32(params.samples);
        let half_cosine_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let cosine = select(2.0 * half_cosine_squared - 1.0, sqrt(1.0 - share), is_matte);
        let spread = 1.0 + half_cosine_squared * (alpha_squared - 1.0);
        let density = alpha_squared / (4.0 * PI * spread * spread);
        // Each sample reads the mip level whose texels are as large as its share of the lobe.
        let level = 0.5 * log2(1.0 / (f32(params.samples) * density * texel_angle)) + 0.5;
        let across = rotate2(vec2f(sqrt(saturate(1.0 - cosine * cosine)), 0.0), f32(i) * GOLDEN_ANGLE);
        let place = panorama_uv(quat_rotate(frame, vec3f(across, cosine)), 0.0);
        let weight = select(max(cosine, 0.0), 1.0, is_matte);
        sum += vec4f(textureSampleLevel(panorama, panorama_sampler, place, level).rgb, 1.0) * weight;
    }
    return sum / sum.a;
}
