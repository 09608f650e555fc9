//! A straight gradient across the picture, alone or blended over an image.
//! @output(TextureOutput) @resolution @mips(GenerateMips = false) @format(TextureFormat = R16G16B16A16_Float)

#import gain
#import image
#import lib/backdrop
#import lib/shape
#import math
#import ramp

struct Params {
    /// The distance from the first colour to the last. @default(1) @range(0, 1)
    Width: f32,
    /// Which side of the picture is one unit long. @enum(AlignToHeight, AlignToWidth)
    SizeMode: i32,
    /// Slides the gradient along its direction. @range(-0.5, 0.5)
    Offset: f32,
    /// Whether Offset is measured in the picture or in widths of the gradient. @enum(RelativeToImage, RelativeToSize)
    OffsetMode: i32,
    /// Starts at the centre and runs outwards both ways. @bool
    PingPong: u32,
    /// Starts over past the last colour. @bool
    Repeat: u32,
    /// 0 runs from top to bottom, 90 from left to right. @default(90) @range(-90, 90) @unit(degrees)
    Rotate: f32,
    /// The middle of the gradient, with y pointing down. @range(-0.5, 0.5)
    Center: vec2f,
    /// Bends the progress through the colours. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The colours. @gradient @default(0 #000000, 1 #ffffff)
@group(0) @binding(1) var Gradient: texture_2d<f32>;
/// How the gradient combines with Image. @blend
override BlendMode: i32;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = centered(uv) / select(1.0, aspect(), params.SizeMode == 1) - params.Center;
    let angle = radians(params.Rotate);
    let offset = params.Offset * select(1.0, params.Width, params.OffsetMode == 1);
    let x = (dot(p, vec2f(sin(angle), cos(angle))) + offset) / nonzero(params.Width);

    let along = gradient_position(x + select(0.5, 0.0, params.PingPong != 0u), params.PingPong != 0u, params.Repeat != 0u);
    return over_image(sample_gradient(Gradient, gain_bias(along, params.GainAndBias)), uv, BlendMode);
}
