//! Packs three maps into the one that SetMaterial takes: roughness in red, metal in green and occlusion in blue.
//! @resolution @mips(GenerateMips = true)

#import image
#import ramp

/// Its red is the roughness. Without one, 0.5.
@group(0) @binding(0) var Roughness: texture_2d<f32>;
/// Its green is the metal. Without one, 0. @optional
@group(0) @binding(1) var Metallic: texture_2d<f32>;
/// Its red is the occlusion. Without one, 1.
@group(0) @binding(2) var Occlusion: texture_2d<f32>;
/// Reshapes the values of Roughness. @curve @default(0 0, 1 1)
@group(0) @binding(3) var RemapRoughness: texture_2d<f32>;
override has_Roughness: bool;
override has_Occlusion: bool;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let roughness = select(0.5, sample_curve(RemapRoughness, sample_image(Roughness, uv).r), has_Roughness);
    let occlusion = select(1.0, sample_image(Occlusion, uv).r, has_Occlusion);
    return vec4f(roughness, sample_image(Metallic, uv).g, occlusion, 1.0);
}
