//! Replaces an image's values with colours from a gradient.
//! @output(TextureOutput) @resolution @wrap(WrapMode = Clamp, "What lies beyond the gradient's ends.")

#import color
#import gain
#import image

struct Params {
    /// Multiplies the values first. @default(1) @range(0, 5)
    Exposure: f32,
    /// Bends the progress through the colours. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
    /// Slides along the gradient.
    Cycle: f32,
    /// Keeps the picture's alpha. @bool
    DontColorAlpha: u32,
    /// How much of the gradient lies between black and white. @default(1)
    Repeat: f32,
    /// Reduces the gradient to this many flat bands. From 256 on it is smooth. @default(256)
    GradientSteps: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to recolour.
@group(0) @binding(1) var Image: texture_2d<f32>;
/// The colours. @gradient @default(0 #000000, 1 #ffffff)
@group(0) @binding(2) var Gradient: texture_2d<f32>;
/// Whether the grey picks a whole colour, or each channel picks its own part of one.
/// @enum(UseGrayScale, IndividualChannels) @default(IndividualChannels)
override Mode: i32;

fn look_up(value: f32) -> vec4f {
    let position = gain_bias(value * params.Exposure, params.GainAndBias) * params.Repeat + params.Cycle;
    let intervals = f32(max(params.GradientSteps, 2) - 1);
    let banded = select(position, round(position * intervals) / intervals, params.GradientSteps < 256);
    let texel = texel_size(Gradient).x;
    return sample_level(Gradient, vec2f(banded * (1.0 - texel) + texel / 2.0, 0.5), 0.0);
}

fn remapped(source: vec4f) -> vec4f {
    if Mode == 0 {
        return look_up(grey(source.rgb));
    }
    return vec4f(look_up(source.r).r, look_up(source.g).g, look_up(source.b).b, look_up(source.a).a);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    // WrapMode is not for the image.
    let margin = texel_size(Image) / 2.0;
    let source = sample_image(Image, clamp(uv, margin, 1.0 - margin));
    let color = remapped(source);
    return vec4f(color.rgb, select(color.a, source.a, params.DontColorAlpha != 0u));
}
