//! Shades a surface with its material. Each `override` that is off removes its work from the compiled shader.

#import color
#import lighting

/// Two rows that move texture coordinates. `u.w` is 1 to take the mesh's second set.
struct MapPlacement {
    u: vec4f,
    v: vec4f,
}

struct Material {
    base_color: vec4f,
    /// The draw's colour times the foreground colour.
    draw_color: vec4f,
    emissive: vec3f,
    roughness: f32,
    reflectance: vec3f,
    metal: f32,
    sheen: vec3f,
    sheen_roughness: f32,
    specular: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    /// Below this, the material's own alpha leaves a hole.
    mask_cutoff: f32,
    /// Below this, the final alpha leaves a hole.
    draw_cutoff: f32,
    specular_aa: f32,
    /// 1 where the material's own alpha is not used for blending.
    solid: f32,
    placements: array<MapPlacement, 5>,
}

@group(0) @binding(24) var<uniform> material: Material;
@group(0) @binding(25) var base_color_map: texture_2d<f32>;
@group(0) @binding(26) var base_color_sampler: sampler;
@group(0) @binding(27) var emissive_map: texture_2d<f32>;
@group(0) @binding(28) var emissive_sampler: sampler;
@group(0) @binding(29) var normal_map: texture_2d<f32>;
@group(0) @binding(30) var normal_sampler: sampler;
@group(0) @binding(31) var surface_map: texture_2d<f32>;
@group(0) @binding(32) var surface_sampler: sampler;
@group(0) @binding(33) var occlusion_map: texture_2d<f32>;
@group(0) @binding(34) var occlusion_sampler: sampler;

override HAS_BASE_COLOR_MAP: bool = false;
override HAS_EMISSIVE_MAP: bool = false;
override HAS_NORMAL_MAP: bool = false;
override HAS_SURFACE_MAP: bool = false;
override HAS_OCCLUSION_MAP: bool = false;
override HAS_SHEEN: bool = false;
override HAS_HOLES: bool = false;
override HAS_BACK_FACES: bool = false;
override IS_LINEAR: bool = false;
override IS_UNLIT: bool = false;
override IS_FLAT: bool = false;
override SHOWS_NORMALS: bool = false;

/// What a vertex shader hands to `shade`. Directions are in world space and need not have unit length.
struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) bitangent: vec3f,
    /// Both sets of texture coordinates, with the origin top left.
    @location(4) uvs: vec4f,
    @location(5) color: vec4f,
}

fn map_uv(placement: MapPlacement, uvs: vec4f) -> vec2f {
    let uv = vec3f(select(uvs.xy, uvs.zw, placement.u.w > 0.5), 1.0);
    return vec2f(dot(placement.u.xyz, uv), dot(placement.v.xyz, uv));
}

fn shading_normal(at: Fragment, front: bool) -> vec3f {
    let side = select(1.0, -1.0, HAS_BACK_FACES && !front);
    var normal = normalize_or(at.normal, vec3f(0.0, 0.0, 1.0)) * side;
    if IS_FLAT {
        let across = normalize_or(cross(normalize(dpdy(at.position)), normalize(dpdx(at.position))), normal);
        normal = select(across, -across, dot(across, to_eye(at.position)) < 0.0);
    }
    if HAS_NORMAL_MAP {
        let bend = textureSample(normal_map, normal_sampler, map_uv(material.placements[2], at.uvs)).xyz * 2.0 - 1.0;
        let lean = normalize_or(at.tangent, vec3f()) * bend.x + normalize_or(at.bitangent, vec3f()) * bend.y;
        normal = normalize_or(lean * (material.normal_scale * side) + normal * bend.z, normal);
    }
    return normal;
}

fn lit_color(at: Fragment, normal: vec3f, albedo: vec3f) -> vec3f {
    var roughness = material.roughness;
    var metal = material.metal;
    var occlusion = 1.0;
    if HAS_SURFACE_MAP {
        let texel = textureSample(surface_map, surface_sampler, map_uv(material.placements[3], at.uvs));
        roughness = select(roughness + texel.r, roughness * texel.g, IS_LINEAR);
        metal = select(metal + texel.g, metal * texel.b, IS_LINEAR);
        occlusion = select(texel.b, 1.0, IS_LINEAR);
    }
    if HAS_OCCLUSION_MAP {
        let texel = textureSample(occlusion_map, occlusion_sampler, map_uv(material.placements[4], at.uvs));
        occlusion = mix(1.0, texel.r, material.occlusion_strength);
    }
    // Where the normal turns quickly from pixel to pixel, a sharp highlight would sparkle.
    let turning = dot(dpdx(normal), dpdx(normal)) + dot(dpdy(normal), dpdy(normal));
    roughness = saturate(roughness);
    roughness = sqrt(saturate(roughness * roughness + min(turning * material.specular_aa, 0.25)));
    let reflectance = select(vec3f(1.0), material.reflectance, IS_LINEAR);
    // Diffuse light is not divided by pi, so a true balance takes highlights times pi.
    let highlights = select(material.specular, PI, IS_LINEAR);
    // As in TiXL, a rough metal gives back only its first bounce. glTF's materials keep the further ones.
    let lost = select(0.62 * saturate(metal), 0.0, IS_LINEAR);
    var light = light_spot(Spot(at.position, normal, albedo, roughness, saturate(metal), occlusion, reflectance, highlights, lost));
    if HAS_SHEEN {
        // A rough fit to how much of the surrounding light cloth gives back at each angle.
        let grazing = 1.0 - saturate(dot(normal, to_eye(at.position)));
        let share = mix(0.35 * material.sheen_roughness, 0.8, grazing * grazing);
        light += material.sheen * environment_diffuse(normal) * (share * occlusion);
    }
    return light;
}

/// The display-encoded colour of a surface, with straight alpha.
fn shade(at: Fragment, front: bool) -> vec4f {
    var albedo = at.color;
    if HAS_BASE_COLOR_MAP {
        albedo *= textureSample(base_color_map, base_color_sampler, map_uv(material.placements[0], at.uvs));
    }
    var emissive = material.emissive;
    if HAS_EMISSIVE_MAP {
        emissive *= textureSample(emissive_map, emissive_sampler, map_uv(material.placements[1], at.uvs)).rgb;
    }
    let normal = shading_normal(at, front);
    var rgb = albedo.rgb * select(vec3f(1.0), material.base_color.rgb, IS_LINEAR);
    if !IS_UNLIT {
        rgb = lit_color(at, normal, rgb);
    }
    if IS_LINEAR {
        rgb = linear_to_srgb(rgb + emissive) * material.draw_color.rgb;
    } else {
        rgb = rgb * material.base_color.rgb * material.draw_color.rgb + emissive;
    }

    let own_alpha = albedo.a * material.base_color.a;
    let alpha = saturate(max(own_alpha, material.solid) * material.draw_color.a);
    if HAS_HOLES && (own_alpha < material.mask_cutoff || alpha < material.draw_cutoff) {
        discard;
    }
    return select(vec4f(with_fog(rgb, at.position), alpha), vec4f(normal, 1.0), SHOWS_NORMALS);
}
