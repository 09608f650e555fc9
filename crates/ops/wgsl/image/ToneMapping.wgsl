//! Compresses bright values into what a screen can show.

#import image

struct Params {
    /// Encodes the result for the screen by Gamma. @bool
    CorrectGamma: u32,
    /// The exponent of that encoding. @default(2.2)
    Gamma: f32,
    /// Multiplies the colours first. @default(1)
    Exposure: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to compress.
@group(0) @binding(1) var Texture2d: texture_2d<f32>;
/// The curve. @enum(Aces, Reinhard, Filmic, Uncharted2, AgX, AgX_Punchy, None) @default(AgX)
override Mode: i32;

/// Some curves end in an encoding for the screen. It is undone, since that is CorrectGamma's job.
const BUILT_IN_GAMMA = 2.2;

fn power(rgb: vec3f, exponent: f32) -> vec3f {
    return pow(max(rgb, vec3f(1e-20)), vec3f(exponent));
}

/// Hable's curve.
fn uncharted(x: vec3f) -> vec3f {
    return (x * (0.15 * x + 0.05) + 0.004) / (x * (0.15 * x + 0.5) + 0.06) - 0.02 / 0.3;
}

/// Sobotka's AgX, by Wrensch's polynomial.
fn agx(rgb: vec3f, punchy: bool) -> vec3f {
    let inset = mat3x3f(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    let outset = mat3x3f(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
    let x = saturate((log2(max(inset * rgb, vec3f(1e-10))) + 12.47393) / 16.5);
    var curved = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    if punchy {
        curved = power(curved, 1.35);
        curved = mix(vec3f(dot(curved, vec3f(0.2126, 0.7152, 0.0722))), curved, 1.4);
    }
    return power(saturate(outset * curved), BUILT_IN_GAMMA);
}

fn mapped(x: vec3f) -> vec3f {
    switch Mode {
        // Narkowicz's fit.
        case 0: { return saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)); }
        case 1: { return x / (1.0 + x); }
        // Hejl and Burgess-Dawson's curve.
        case 2: {
            let lit = max(x - 0.004, vec3f());
            return power(lit * (6.2 * lit + 0.5) / (lit * (6.2 * lit + 1.7) + 0.06), BUILT_IN_GAMMA);
        }
        case 3: { return uncharted(2.0 * x) / uncharted(vec3f(11.2)); }
        case 4, 5: { return agx(x, Mode == 5); }
        default: { return x; }
    }
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let source = sample_image(Texture2d, uv);
    let rgb = mapped(max(source.rgb * params.Exposure, vec3f()));
    return vec4f(select(rgb, power(rgb, 1.0 / max(params.Gamma, 0.01)), params.CorrectGamma != 0u), source.a);
}
