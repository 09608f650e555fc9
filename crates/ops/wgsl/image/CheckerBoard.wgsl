//! Squares in two alternating colours.
//! @output(TextureOutput) @resolution @mips(GenerateMips = false)

#import blend
#import lib/shape

struct Params {
    /// One colour. @color @default(0.202128, 0.202126, 0.202126, 1)
    ColorA: vec4f,
    /// The other colour. @color @default(0.120567, 0.120566, 0.120566, 1)
    ColorB: vec4f,
    /// Multiplies the squares' width and height. @default(1) @range(0, 100)
    Stretch: vec2f,
    /// The length of two squares, in picture heights. @default(1) @range(0, 1)
    Scale: f32,
    /// Off, the squares take the shape of the picture. @bool @default(true)
    UseAspectRatio: u32,
    /// Moves the pattern by pairs of squares, with y pointing up.
    Offset: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let place = select(uv - 0.5, centered(uv), params.UseAspectRatio != 0u);
    let p = place / nonzero2(params.Stretch * params.Scale) - params.Offset * Y_UP;
    // The distance to the nearest border in half pixels, signed by the side that it is on.
    let side = clamp((abs(fract(p - 0.25) - 0.5) - 0.25) * 2.0 / max(fwidth(p), vec2f(1e-10)), vec2f(-1.0), vec2f(1.0));
    return cross_fade(params.ColorA, params.ColorB, 0.5 + 0.5 * side.x * side.y);
}
