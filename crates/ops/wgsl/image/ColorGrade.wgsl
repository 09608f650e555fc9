//! Tints an image's shadows, middle tones and highlights. Mid grey changes nothing, and alpha is each tint's strength.
//! @mips(GenerateMipmaps = false)

#import color
#import image
#import lib/shape

struct Params {
    /// Multiplies the saturation first. @default(1) @range(0, 2)
    PreSaturate: f32,
    /// Tints the highlights. @color @default(0.5, 0.5, 0.5, 0.506) @range(0, 1)
    Gain: vec4f,
    /// Tints the middle tones. @color @default(0.5, 0.5, 0.5, 0.506) @range(0, 1)
    Gamma: vec4f,
    /// Tints the shadows. @color @default(0.5, 0.5, 0.5, 0.25) @range(0, 1)
    Lift: vec4f,
    /// Changes the gain towards the corners. Alpha strengthens it. @color @default(0.5, 0.5, 0.5, 0) @range(0, 1)
    VignetteColor: vec4f,
    /// At 1 the vignette has half its strength at the picture's edges. @default(1)
    VignetteRadius: f32,
    /// How far it fades each way, as a share of its radius. @default(1)
    VignetteFeather: f32,
    /// Its middle, with y pointing up. @range(-2, 2)
    VignetteCenter: vec2f,
    /// Keeps the result within 0 to 1. @bool
    ClampResult: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to grade.
@group(0) @binding(1) var Texture2d: texture_2d<f32>;

/// 1 is neutral.
fn factor(tint: vec4f) -> vec3f {
    return 1.0 + 2.0 * (2.0 * tint.rgb - 1.0) * tint.a;
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let source = sample_image(Texture2d, uv);
    let away = 2.0 * length(uv - 0.5 - params.VignetteCenter * Y_UP) / nonzero(params.VignetteRadius);
    let vignette = soft_step(-params.VignetteFeather, params.VignetteFeather, away - 1.0);
    let gain = factor(params.Gain) + vignette * (2.0 * params.VignetteColor.rgb - 1.0) * (2.0 * params.VignetteColor.a + 1.0);

    let saturated = mix(vec3f(luma(source.rgb)), source.rgb, params.PreSaturate);
    let lifted = saturated + (factor(params.Lift) - 1.0) * (1.0 - saturated);
    let graded = pow(max(lifted * max(gain, vec3f()), vec3f(1e-20)), 1.0 / max(factor(params.Gamma), vec3f(0.01)));
    return vec4f(min(graded, vec3f(select(1000.0, 1.0, params.ClampResult != 0u))), source.a);
}
