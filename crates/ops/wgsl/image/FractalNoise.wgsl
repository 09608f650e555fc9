//! Cloudy noise between two colours.
//! @output(TextureOutput) @resolution(256, 256) @mips(GenerateMips = false) @format(OutputFormat = R16G16B16A16_Float)

#import gain
#import lib/clouds

struct Params {
    /// The colour of the valleys. @color @default(0, 0, 0, 1)
    ColorA: vec4f,
    /// The colour of the peaks. @color
    ColorB: vec4f,
    /// Bends the progress from one colour to the other. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
    /// Larger is finer. @default(1) @range(0, 5)
    Scale: f32,
    /// Multiplies Scale across and down. @default(2) @range(0, 10)
    Stretch: vec2f,
    /// Moves the noise, with y pointing up. @range(-0.5, 0.5)
    Offset: vec2f,
    /// Changes the pattern smoothly. @default(5)
    RandomPhase: f32,
    /// Layers of noise, up to 5. @default(2) @range(1, 5)
    Iterations: i32,
    /// How far each layer pushes those after it sideways. @range(-1, 1)
    WarpXY: vec2f,
    /// How far each layer pushes the phase of those after it.
    WarpZ: f32,
}

@group(0) @binding(0) var<uniform> params: Params;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = cloud_position(uv, params.Stretch * params.Scale, params.Offset, params.RandomPhase);
    let value = clouds(p, params.Iterations, vec3f(params.WarpXY, params.WarpZ));
    return mix(params.ColorA, params.ColorB, gain_bias(value, params.GainAndBias));
}
