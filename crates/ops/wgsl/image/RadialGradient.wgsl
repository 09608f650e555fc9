//! A gradient outwards from a point or around it, alone or blended over an image.
//! @output(TextureOutput) @resolution @mips(GenerateMipMaps = false) @format(TextureFormat = R16G16B16A16_Float)

#import gain
#import hash
#import lib/backdrop
#import lib/shape
#import ramp

struct Params {
    /// The diameter at the last colour, in picture heights. Negative reverses the colours. @default(1) @range(0, 1)
    Width: f32,
    /// Multiplies the width and the height. @default(1) @range(0, 1)
    Stretch: vec2f,
    /// Slides the colours outwards. @range(-0.5, 0.5)
    Offset: f32,
    /// Mirrors the colours about the gradient's start. @bool
    PingPong: u32,
    /// Starts over past the last colour. @bool
    Repeat: u32,
    /// The middle, with y pointing up. @range(-0.5, 0.5)
    Center: vec2f,
    /// Runs clockwise around the middle, from the top. Width is then a share of the turn. @bool
    PolarOrientation: u32,
    /// Bends the progress through the colours: gain in X, bias in Y. @default(0.5) @range(0, 1)
    BiasAndGain: vec2f,
    /// Scatters the progress from pixel to pixel, which hides banding. @range(0, 0.1)
    Noise: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The colours. @gradient @default(0 #ffffff, 1 #000000)
@group(0) @binding(1) var Gradient: texture_2d<f32>;
/// How the gradient combines with Image. @blend
override BlendMode: i32;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = (centered(uv) - params.Center * Y_UP) / nonzero2(params.Stretch);
    let measure = select(2.0 * length(p), 0.5 - atan2(p.x, p.y) / TAU, params.PolarOrientation != 0u);
    let x = measure / nonzero(abs(params.Width)) - params.Offset + params.Noise * (hash12(floor(uv * resolution)) - 0.5);
    let along = gradient_position(x, params.PingPong != 0u, params.Repeat != 0u);
    let position = gain_bias(select(along, 1.0 - along, params.Width < 0.0), params.BiasAndGain);
    return over_image(sample_gradient(Gradient, position), uv, BlendMode);
}
