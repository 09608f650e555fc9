//! Moves, turns and scales an image about its centre.
//! @output(TextureOutput) @resolution @size(width * ResolutionFactor.x, height * ResolutionFactor.y)
//! @mips(GenerateMips = false) @filter(Filter = MinMagMipLinear) @wrap(WrapMode = Clamp) @numbered

#import lib/shape
#import lib/translucent

struct Params {
    /// Moves it by its own widths and heights, with y pointing up. @range(-1, 1)
    Offset: vec2f,
    /// Multiplies the width and the height. Negative mirrors it. @default(1)
    Stretch: vec2f,
    /// Above 1 it is magnified. @default(1)
    Scale: f32,
    /// Turns it anticlockwise. @range(-180, 180) @unit(degrees)
    Rotation: f32,
    /// Multiplies the number of pixels across and down. @default(1)
    ResolutionFactor: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to move.
@group(0) @binding(1) var Image: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(Image));
    let p = rotate2((uv - 0.5 - params.Offset * Y_UP) * size, radians(params.Rotation));
    return sample_color(Image, p / size / nonzero2(params.Stretch * params.Scale) + 0.5);
}
