//! Raises the contrast of fine detail.
//! @output(TextureOutput)

#import blend
#import color
#import image

struct Params {
    /// The size of the detail. @default(1) @unit(pixels)
    SampleRadius: f32,
    /// At 0 the picture is unchanged. @default(1)
    Strength: f32,
    /// Keeps the result within 0 to 1. @bool
    Clamping: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to sharpen.
@group(0) @binding(1) var Image: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let source = sample_image(Image, uv);
    var detail = vec3f();
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let away = vec2f(vec2i(neighbour % 3, neighbour / 3) - 1) * params.SampleRadius;
        let other = straighten(sample_level(image_premultiplied, uv + away * texel_size(Image), 0.0));
        // The colour of a clear neighbour is no detail.
        detail += (source.rgb - other.rgb) * saturate(other.a / max(source.a, 1e-6));
    }
    let sharp = source.rgb * (1.0 + params.Strength * luma(detail));
    return vec4f(select(sharp, saturate(sharp), params.Clamping != 0u), source.a);
}
