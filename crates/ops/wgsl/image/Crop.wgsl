//! Cuts pixels off an image's sides, or adds a margin.
//! @size(width - LeftRight.x - LeftRight.y, height - TopBottom.x - TopBottom.y)

#import image

struct Params {
    /// How much to cut off the left and the right. Negative adds a margin. @unit(pixels)
    LeftRight: vec2i,
    /// How much to cut off the top and the bottom. Negative adds a margin. @unit(pixels)
    TopBottom: vec2i,
    /// The colour of margins. @color @default(1, 1, 1, 0) @range(0, 1)
    PaddingColor: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to cut.
@group(0) @binding(1) var Texture2d: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let at = (uv * resolution + vec2f(vec2i(params.LeftRight.x, params.TopBottom.x))) * texel_size(Texture2d);
    return select(params.PaddingColor, sample_level(Texture2d, at, 0.0), all(at == saturate(at)));
}
