//! The usual corrections in one: exposure, hue, saturation, contrast, a vignette and a tint.

#import blend
#import color
#import image

struct Params {
    /// Tints the picture, by as much as its alpha. @color @default(1, 1, 1, 0)
    Colorize: vec4f,
    /// Multiplies the saturation. @default(1) @range(-2, 2)
    Saturation: f32,
    /// Turns the hues. @range(-180, 180) @unit(degrees)
    Hue: f32,
    /// Above 0 steepens the middle tones, below 0 flattens them. @range(-5, 5)
    Contrast: f32,
    /// Multiplies the brightness. @default(1) @range(-5, 5)
    Exposure: f32,
    /// Fades towards white at 1 and black at -1. @range(-1, 1)
    Brightness: f32,
    /// Rolls highlights off: X is how far below white that starts, and Y the brightness that becomes white.
    /// @default(0, 5) @range(0, 5)
    PreventClamping: vec2f,
    /// Darkens the corners. @range(0, 5)
    Vignette: f32,
    /// Turns highlights orange and shadows teal. @range(0, 2)
    OrangeTeal: f32,
    /// Lies behind the picture. Make it transparent to keep the picture's alpha. @color @default(0, 0, 0, 1)
    Background: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to adjust.
@group(0) @binding(1) var Texture2d: texture_2d<f32>;

const TOWARDS_ORANGE = vec3f(0.3, -0.08, -0.38);

fn rolled_off(value: f32) -> f32 {
    let room = saturate(params.PreventClamping.x);
    let excess = value - (1.0 - room);
    if room == 0.0 || excess <= 0.0 {
        return value;
    }
    let most = max(params.PreventClamping.y - (1.0 - room), room);
    return 1.0 - room + excess / (1.0 + excess * (1.0 / room - 1.0 / most));
}

/// What lies above white passes unchanged.
fn contrasted(value: f32) -> f32 {
    let x = saturate(value);
    let bent = 0.5 * pow(max(2.0 * min(x, 1.0 - x), 1e-20), max(params.Contrast + 1.0, 0.0));
    return select(bent, 1.0 - bent, x > 0.5) + max(value - 1.0, 0.0);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let source = sample_image(Texture2d, uv);
    let hsv = rgb_to_hsv(max(source.rgb, vec3f()));
    let vignette = max(1.0 - params.Vignette * dot(uv - 0.5, uv - 0.5), 0.0);
    let value = contrasted(rolled_off(hsv.z * params.Exposure * vignette));
    var rgb = hsv_to_rgb(vec3f(hsv.x + params.Hue / 360.0, clamp(hsv.y * params.Saturation, -1.0, 1.0), value));

    rgb *= 1.0 + params.OrangeTeal * TOWARDS_ORANGE * (2.0 * saturate(luma(rgb)) - 1.0);
    rgb = mix(rgb, vec3f(f32(params.Brightness > 0.0)), saturate(abs(params.Brightness)));
    rgb = mix(rgb, overlay(vec3f(saturate(luma(rgb))), params.Colorize.rgb), params.Colorize.a);
    return blend(params.Background, vec4f(rgb, source.a), 0);
}
