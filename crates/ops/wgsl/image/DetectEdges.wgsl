//! Draws lines where an image's colour changes.
//! @output(TextureOutput)

#import blend
#import image
#import lib/neighbours

struct Params {
    /// How far apart colours are compared, and so how wide the lines are. @default(1) @unit(pixels)
    SampleRadius: f32,
    /// Multiplies the differences. @default(1)
    Strength: f32,
    /// Is added to them. Below 0 it hides faint edges.
    Contrast: f32,
    /// The colour of the lines. @color
    Color: vec4f,
    /// At 1 the picture is unchanged.
    MixOriginal: f32,
    /// Draws the lines on transparency, not on black. @bool
    OutputAsTransparent: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to trace.
@group(0) @binding(1) var Image: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let edge = max(edge_strength(Image, uv, params.SampleRadius) * params.Strength + params.Contrast, 0.0);
    let on_black = params.Color * vec4f(vec3f(edge), 1.0);
    let on_nothing = params.Color * vec4f(vec3f(1.0), saturate(edge));
    let lines = select(on_black, on_nothing, params.OutputAsTransparent != 0u);
    return cross_fade(lines, sample_image(Image, uv), params.MixOriginal);
}
