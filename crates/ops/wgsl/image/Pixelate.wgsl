//! Turns an image into tiles of one colour each.
//! @output(TextureOutput)

#import image

struct Params {
    /// Multiplies the tiles. @color
    Color: vec4f,
    /// Above 0, the size of square tiles, in place of TileAmount. @unit(pixels)
    Divisor: i32,
    /// The number of tiles across and down. @default(160, 90)
    TileAmount: vec2i,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to tile.
@group(0) @binding(1) var Image: texture_2d<f32>;
/// Multiplies each tile, for instance to make it round.
@group(0) @binding(2) var Shape: texture_2d<f32>;
override has_Shape: bool;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let tiles = select(vec2f(max(params.TileAmount, vec2i(1))), resolution / f32(params.Divisor), params.Divisor > 0);
    let p = uv * tiles;
    let color = sample_level(Image, (floor(p) + 0.5) / tiles, 0.0) * params.Color;
    if has_Shape {
        return color * textureSampleGrad(Shape, image_sampler, fract(p), dpdx(p), dpdy(p));
    }
    return color;
}
