//! Takes a strip of an image and repeats it as between two mirrors.
//! @output(TextureOutput) @resolution(-1, -1) @wrap(Mirror)

#import lib/fit
#import lib/shape
#import lib/translucent

struct Params {
    /// Turns the mirrors. At 0 they are upright. @range(-90, 90) @unit(degrees)
    RotateMirror: f32,
    /// Turns the image between them. @range(-90, 90) @unit(degrees)
    RotateImage: f32,
    /// The distance between the mirrors, in picture heights. @default(1)
    Width: f32,
    /// Moves the mirrors over the image. At 0 the first runs through the centre.
    Offset: f32,
    /// Moves the mirrors and the image together. @range(-0.5, 0.5)
    OffsetEdge: f32,
    /// Moves the image, in picture heights with y pointing up.
    Offsetimage: vec2f,
    /// How much the reversed strips are shaded. @range(0, 1)
    ShadeAmount: f32,
    /// The colour of that shade. @color @default(0, 0, 0, 1)
    ShadeColor: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to mirror. It keeps its shape and covers the result.
@group(0) @binding(1) var Image: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = turned(uv, params.RotateMirror);
    let strips = (p.x - params.Offset - params.OffsetEdge) / nonzero(params.Width);
    let folded = vec2f(ping_pong(strips) * params.Width + params.Offset, p.y);
    let seen = rotate2(folded, radians(params.RotateImage - params.RotateMirror)) - params.Offsetimage * Y_UP;
    let color = sample_color(Image, fitted(Image, to_uv(seen), true));
    let shade = modulo(floor(strips), 2.0) * params.ShadeAmount * params.ShadeColor.a;
    return vec4f(mix(color.rgb, params.ShadeColor.rgb, shade), color.a);
}
