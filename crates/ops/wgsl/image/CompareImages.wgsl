//! Shows two images on either side of a line, with plots of their red, green and blue along it.
//! @output(TextureOutput)

#import lib/shape

struct Params {
    /// Turns the line. At 0 it is upright. @range(-90, 90) @unit(degrees)
    Rotate: f32,
    /// A point on the line, in picture heights with y pointing up.
    Center: vec2f,
    /// The width of each plot, in picture heights. At 0 there are none. @default(0.06) @range(0, 1)
    IntensityRange: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture on the left, which sets the size.
@group(0) @binding(1) var Texture2d: texture_2d<f32>;
/// The picture on the right.
@group(0) @binding(2) var Texture2d2: texture_2d<f32>;

fn either(uv: vec2f, right: bool) -> vec4f {
    return select(sample_image(Texture2d, uv), sample_image(Texture2d2, uv), right);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let rightwards = rotate2(vec2f(1.0, 0.0), -radians(params.Rotate));
    let across = dot(centered(uv) - params.Center * Y_UP, rightwards);
    let pixels = abs(across) * resolution.y;
    let width = params.IntensityRange * resolution.y;

    let levels = saturate(either(to_uv(centered(uv) - rightwards * across), across > 0.0).rgb) * width;
    let curves = saturate(1.25 - abs(levels - pixels) / (1.0 + fwidth(levels) / 2.0));
    let picture = either(uv, across > 0.0);
    let plot = vec4f(max(curves, 0.25 * saturate(picture.rgb)), 1.0);
    return mix(select(picture, plot, pixels < width), vec4f(1.0), saturate(1.25 - pixels));
}
