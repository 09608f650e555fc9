//! A soft disc, alone or blended over an image.
//! @output(TextureOutput) @resolution @mips(GenerateMips = false) @format(TextureFormat = R16G16B16A16_Float)

#import lib/backdrop
#import lib/shape

struct Params {
    /// The colour in the middle. @color
    Color: vec4f,
    /// The colour around it. @color @default(1, 1, 1, 0)
    Background: vec4f,
    /// The diameter, in picture heights. @default(0.5) @range(0, 1)
    Scale: f32,
    /// Multiplies the width and the height. @default(1) @range(-1, 1)
    Stretch: vec2f,
    /// Turns it about the picture's centre. @range(-180, 180) @unit(degrees)
    Rotate: f32,
    /// How far the edge fades each way, as a share of the radius. Negative swaps the colours. @default(1) @range(-1, 1)
    Feather: f32,
    /// Above 0 fills the fade with Color, below 0 with Background. @range(-10, 10)
    FeatherBias: f32,
    /// Its middle, with y pointing up. Rotate and Stretch act on this too. @range(-1, 1)
    Position: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// How the disc combines with Image. @blend
override BlendMode: i32;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = turned(uv, params.Rotate) / nonzero2(params.Stretch) - params.Position * Y_UP;
    let radius = params.Scale / 2.0;
    let away = outside(length(p) - radius, params.Feather * radius, fwidth(length(p)));
    return over_image(mix(params.Color, params.Background, power_bias(away, params.FeatherBias)), uv, BlendMode);
}
