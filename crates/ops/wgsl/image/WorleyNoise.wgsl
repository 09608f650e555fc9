//! Cells around scattered points, like scales, stones or foam.
//! @output(TextureOutput) @resolution(512, 512) @mips(GenerateMips = false)

#import gain
#import hash
#import lib/shape

struct Params {
    /// How much Texture multiplies the result. @default(1)
    TextureBlend: f32,
    /// The colour where the distance is large. @color
    ColorA: vec4f,
    /// The colour where the distance is zero. @color @default(0, 0, 0, 1)
    ColorB: vec4f,
    /// Cells in one picture height. @default(5)
    Scale: f32,
    /// Multiplies the cells' width and height. @default(1) @range(-2, 2)
    Stretch: vec2f,
    /// Moves the cells, in picture heights with y pointing up. @range(-1, 1)
    Offset: vec2f,
    /// Moves each point around its cell. @default(5) @unit(radians)
    Phase: f32,
    /// How much the points' phases differ. At 0 they form a grid. @default(12.6) @unit(radians)
    Randomness: f32,
    /// The least and the most that a distance counts as. @default(0, 1)
    Clamping: vec2f,
    /// Bends the progress from one colour to the other. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// Multiplies the cells.
@group(0) @binding(1) var Texture: texture_2d<f32>;
override has_Texture: bool;
/// How distance is measured. F1 is that to the nearest point, and F2_F1 how much farther the next one is.
/// @enum(Worley_F1, Manhattan_worley_F1, Chebyshev_worley_F1, Worley_F2_F1, Manhattan_worley_F2_F1, Chebyshev_worley_F2_F1)
override Method: i32;

fn measure(v: vec2f) -> f32 {
    switch Method % 3 {
        case 1: { return abs(v.x) + abs(v.y); }
        case 2: { return max(abs(v.x), abs(v.y)); }
        default: { return length(v); }
    }
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = (centered(uv) - params.Offset * Y_UP) * params.Scale / nonzero2(params.Stretch);
    var nearest = vec2f(9.0);
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let cell = floor(p) + vec2f(vec2i(neighbour % 3, neighbour / 3) - 1);
        let seed = hash_cell(vec3i(vec2i(cell), 0)).xy;
        let away = measure(cell + 0.5 + 0.4 * sin(params.Phase + params.Randomness * seed) - p);
        nearest = vec2f(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
    }
    let value = min(max(select(nearest.x, nearest.y - nearest.x, Method >= 3), params.Clamping.x), params.Clamping.y);
    let color = mix(params.ColorB, params.ColorA, gain_bias(value, params.GainAndBias));
    if has_Texture {
        return color * mix(vec4f(1.0), sample_image(Texture, uv), params.TextureBlend);
    }
    return color;
}
