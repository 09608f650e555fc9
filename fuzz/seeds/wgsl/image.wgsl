//! Tints an image.
//! @size(width * Amount, height) @wrap(WrapMode = Clamp) @mips(true) @output(Tinted)
#import lib/own
#import time

struct Params {
    /// How much. @default(0.5) @range(0, 1) @unit(seconds)
    Amount: f32,
    /// The tint. @default(#ff8000)
    Color: vec4f,
}
@group(0) @binding(0) var<uniform> params: Params;
/// The picture.
@group(0) @binding(1) var Image: texture_2d<f32>;

@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureLoad(Image, vec2i(uv), 0) * params.Color * params.Amount * OWN * time.seconds;
}
