//! A rectangle with round corners and an outline, alone or over an image.
//! @output(TextureOutput) @resolution @mips(GenerateMips = false)

#import lib/backdrop
#import lib/shape
#import sdf

struct Params {
    /// The colour inside. @color
    Color: vec4f,
    /// The colour around it. @color @default(0)
    Background: vec4f,
    /// Its middle in picture heights, with y pointing up. @range(-1, 1)
    Position: vec2f,
    /// Multiplies the width and the height. @default(1) @range(-1, 1)
    Stretch: vec2f,
    /// The length of its sides, in picture heights. @default(0.5)
    Scale: f32,
    /// Turns it about its middle. @range(-90, 90) @unit(degrees)
    Rotate: f32,
    /// At 1 the shorter sides are half circles. @default(0.5) @range(0, 1)
    Round: f32,
    /// The colour of the outline. @color
    StrokeColor: vec4f,
    /// The width of the outline, which lies outside, as a share of the shorter side. @range(0, 1)
    Stroke: f32,
    /// The width of the edge's fade, as a share of Scale. @range(-1, 1)
    Feather: f32,
    /// Above 0 moves the fade outwards, below 0 inwards. @default(-0.001) @range(-10, 10)
    FeatherBias: f32,
}

@group(0) @binding(0) var<uniform> params: Params;

fn beyond(signed_distance: f32) -> f32 {
    let away = outside(signed_distance, params.Scale * params.Feather / 2.0, 1.0 / resolution.y);
    return power_bias(away, params.FeatherBias);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = rotate2(centered(uv) - params.Position * Y_UP, radians(params.Rotate));
    let size = abs(params.Stretch * params.Scale);
    let shorter = min(size.x, size.y);
    let to_edge = sd_rect(p, size / 2.0, saturate(params.Round) * shorter / 2.0);

    let past_fill = beyond(to_edge);
    let past_stroke = beyond(to_edge - max(params.Stroke, 0.0) * shorter);
    let stroke_share = saturate((past_fill - past_stroke) / max(1.0 - past_stroke, 1e-6));
    let shape = cross_fade(params.Color, params.StrokeColor, stroke_share);
    return over_image(cross_fade(shape, params.Background, past_stroke), uv, 0);
}
