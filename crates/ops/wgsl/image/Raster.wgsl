//! A grid of dots and dashes over an image, whose colours can steer them as in a halftone print.
//! @output(TextureOutput) @resolution

#import lib/backdrop
#import lib/shape

struct Params {
    /// Moves the grid by cells, with y pointing up.
    Offset: vec2f,
    /// Turns the grid about the picture's centre. @range(-180, 180) @unit(degrees)
    Rotate: f32,
    /// The width and height of a cell, before Scale. @default(32) @unit(pixels)
    Stretch: vec2f,
    /// Multiplies Stretch. @default(4) @range(-10, 10)
    Scale: f32,
    /// The colour of dots and dashes. @color
    Color: vec4f,
    /// The colour between them. @color @default(0)
    Background: vec4f,
    /// How much of Image shows behind. @default(1) @range(0, 1)
    MixOriginal: f32,
    /// The radius of the dots, as a share of a cell. @default(0.05333333) @range(-1, 1)
    DotSize: f32,
    /// The width of the dashes, as a share of a cell. @default(0.053333342) @range(0, 1)
    LineWidth: f32,
    /// The length of the dashes. At 1 they join. @default(0.75) @range(0, 1)
    LineRatio: f32,
    /// The width of the edges' fade, as a share of a cell. @default(0.02) @range(-2, 2)
    Feather: f32,
    /// How much Image's red adds to DotSize. @range(0, 2)
    RedToDotSize: f32,
    /// How much Image's green adds to LineWidth. @range(0, 2)
    GreenToLineWidth: f32,
    /// How much Image's blue adds to LineRatio. @range(0, 2)
    BlueToLineRatio: f32,
}

@group(0) @binding(0) var<uniform> params: Params;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let cell = abs(nonzero2(params.Stretch * params.Scale));
    let p = turned(uv, params.Rotate) * resolution.y / cell - params.Offset * Y_UP;
    let from_dot = abs(p - round(p));
    let original = backdrop(uv);
    let sizes = vec3f(params.DotSize, params.LineWidth, params.LineRatio)
        + original.rgb * vec3f(params.RedToDotSize, params.GreenToLineWidth, params.BlueToLineRatio);

    let to_line = min(from_dot.x, from_dot.y) - sizes.y / 2.0;
    let to_end = select((1.0 - sizes.z) / 2.0 - max(from_dot.x, from_dot.y), -1.0, sizes.z >= 1.0);
    let to_ink = min(length(from_dot) - sizes.x, max(to_line, to_end));
    let away = outside(to_ink, params.Feather / 2.0, 1.0 / min(cell.x, cell.y));
    return blend(original * vec4f(1.0, 1.0, 1.0, params.MixOriginal), cross_fade(params.Color, params.Background, away), 0);
}
