//! Recolours an image by its brightness, from one colour for black to another for white.

#import gain
#import image
#import math

struct Params {
    /// At 0 the picture is unchanged. @default(1) @range(-1, 1)
    Amount: f32,
    /// What black becomes. @color @default(0, 0, 0, 1) @range(0, 1)
    MapBlackTo: vec4f,
    /// What white becomes. @color @range(0, 1)
    MapWhiteTo: vec4f,
    /// Multiplies the brightness first. @default(1) @range(0, 5)
    Exposure: f32,
    /// How much red, green, blue and alpha count towards the brightness. @default(1, 1, 1, 0)
    ChannelWeights: vec4f,
    /// Bends the progress from one colour to the other. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to recolour. What is transparent stays so.
@group(0) @binding(1) var Texture2d: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let source = sample_image(Texture2d, uv);
    let brightness = dot(source, params.ChannelWeights) / nonzero(dot(abs(params.ChannelWeights), vec4f(1.0)));
    let mapped = mix(params.MapBlackTo, params.MapWhiteTo, gain_bias(brightness * params.Exposure, params.GainAndBias));
    let color = mix(source, vec4f(mapped.rgb, mapped.a * source.a), params.Amount);
    return vec4f(color.rgb, saturate(color.a));
}
