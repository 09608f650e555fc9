//! Makes each channel from a weighted sum of all four.
//! @mips(GenerateMipmaps = false)

#import image

struct Params {
    /// What red adds to each channel. @default(1, 0, 0, 0)
    MultiplyR: vec4f,
    /// What green adds to each channel. @default(0, 1, 0, 0)
    MultiplyG: vec4f,
    /// What blue adds to each channel. @default(0, 0, 1, 0)
    MultiplyB: vec4f,
    /// What alpha adds to each channel. @default(0, 0, 0, 1)
    MultiplyA: vec4f,
    /// Is added to every pixel.
    Add: vec4f,
    /// Keeps the result within 0 to 1. @bool @default(true)
    ClampResult: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to mix.
@group(0) @binding(1) var Texture2d: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let weights = mat4x4f(params.MultiplyR, params.MultiplyG, params.MultiplyB, params.MultiplyA);
    let mixed = weights * sample_image(Texture2d, uv) + params.Add;
    return select(mixed, saturate(mixed), params.ClampResult != 0u);
}
