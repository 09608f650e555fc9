//! Metallic-roughness shading under the enclosing environment and point lights.

#import math
#import panorama
#import studio
#import view

struct Lighting {
    /// Position and range.
    places: array<vec4f, 8>,
    /// Colour and decay.
    colors: array<vec4f, 8>,
    exposure: f32,
    turns: f32,
    /// The cosine and sine of `turns`.
    spin: vec2f,
}

@group(0) @binding(21) var<uniform> lighting: Lighting;
@group(0) @binding(22) var environment_map: texture_2d<f32>;
@group(0) @binding(23) var environment_sampler: sampler;

override LIGHT_COUNT: u32 = 0;
override HAS_ENVIRONMENT_MAP: bool = false;

/// The mip level of an environment map that is blurred for a roughness of 1. The next holds the diffuse light.
const ROUGHEST_LEVEL = 5.0;

/// A spot on a surface, in world space.
struct Spot {
    position: vec3f,
    normal: vec3f,
    albedo: vec3f,
    roughness: f32,
    metal: f32,
    occlusion: f32,
    /// Scales what a dielectric reflects; 1 is ordinary.
    reflectance: vec3f,
    /// Scales the highlights of point lights; 1 is ordinary.
    highlights: f32,
    /// The share of the surroundings' reflection that is lost between the facets at a roughness of 1.
    lost: f32,
}

fn in_studio(direction: vec3f) -> vec3f {
    let spin = lighting.spin;
    return vec3f(spin.x * direction.x - spin.y * direction.z, direction.y, spin.y * direction.x + spin.x * direction.z);
}

fn environment_level(direction: vec3f, level: f32) -> vec3f {
    return textureSampleLevel(environment_map, environment_sampler, panorama_uv(direction, lighting.turns), level).rgb;
}

/// The surrounding light from `direction`, blurred for `roughness`.
fn environment_specular(direction: vec3f, roughness: f32) -> vec3f {
    if HAS_ENVIRONMENT_MAP {
        return environment_level(direction, roughness * ROUGHEST_LEVEL) * lighting.exposure;
    }
    return studio_specular(in_studio(direction), roughness) * lighting.exposure;
}

/// The surrounding light as a matte surface that faces `normal` gathers it.
fn environment_diffuse(normal: vec3f) -> vec3f {
    if HAS_ENVIRONMENT_MAP {
        return environment_level(normal, ROUGHEST_LEVEL + 1.0) * lighting.exposure;
    }
    return studio_diffuse(in_studio(normal)) * lighting.exposure;
}

fn fifth_power(x: f32) -> f32 {
    return x * x * x * x * x;
}

/// GGX with Smith's height-correlated visibility, without the Fresnel term.
fn ggx(n_dot_h: f32, n_dot_l: f32, n_dot_v: f32, roughness: f32) -> f32 {
    let alpha = max(roughness * roughness, 0.002);
    let spread = alpha / (1.0 + n_dot_h * n_dot_h * (alpha * alpha - 1.0));
    return spread * spread / PI * 0.5 / mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
}

/// The light that leaves `spot` towards the camera.
fn light_spot(spot: Spot) -> vec3f {
    let eye = to_eye(spot.position);
    let facing = dot(spot.normal, eye);
    let n_dot_v = clamp(facing, 1e-3, 1.0);
    let f0 = mix(0.04 * spot.reflectance, spot.albedo, spot.metal);
    let f90 = mix(saturate(spot.reflectance), vec3f(1.0), spot.metal);
    let matte = spot.albedo * (1.0 - spot.metal);

    // Schlick's Fresnel, with the grazing rise flattened by roughness.
    let grazing = max(f90 * (1.0 - spot.roughness), f0);
    let mirrored = mix(f0, grazing, fifth_power(1.0 - n_dot_v));
    let kept = 1.0 - spot.lost * spot.roughness * spot.roughness;
    let reflection = environment_specular(2.0 * facing * spot.normal - eye, spot.roughness) * kept;
    var light = mix(matte * environment_diffuse(spot.normal), reflection, mirrored) * spot.occlusion;

    for (var i = 0u; i < LIGHT_COUNT; i++) {
        let offset = lighting.places[i].xyz - spot.position;
        let distance = max(length(offset), 1e-6);
        let toward = offset / distance;
        let radiance = lighting.colors[i].rgb / (1.0 + pow(distance / lighting.places[i].w, lighting.colors[i].w));
        let halfway = normalize_or(toward + eye, spot.normal);
        let n_dot_l = saturate(dot(spot.normal, toward));
        let fresnel = mix(f0, f90, fifth_power(1.0 - saturate(dot(halfway, eye))));
        let highlight = ggx(saturate(dot(spot.normal, halfway)), n_dot_l, n_dot_v, spot.roughness) * spot.highlights;
        light += mix(matte, vec3f(highlight), fresnel) * radiance * n_dot_l;
    }
    return light;
}
