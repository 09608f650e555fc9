//! Cloudy noise, for older graphs. FractalNoise replaces it.
//! @output(TextureOutput) @resolution(256, 256) @mips(GenerateMips = false)

#import lib/clouds
#import lib/shape
#import noise

struct Params {
    /// The colour of the valleys. @color @default(0, 0, 0, 1)
    ColorA: vec4f,
    /// The colour of the peaks. @color
    ColorB: vec4f,
    /// Moves the noise, with y pointing up. @range(-0.5, 0.5)
    Offset: vec2f,
    /// Multiplies Scale across and down. @default(2) @range(0, 10)
    Stretch: vec2f,
    /// Larger is coarser. @default(1) @range(0, 5)
    Scale: f32,
    /// Changes the pattern smoothly. @default(5)
    Phase: f32,
    /// Above 0 favours ColorA, below 0 ColorB. @range(-1, 1)
    Bias: f32,
    /// How far each layer of the Legacy noise pushes those after it.
    WarpOffset: vec3f,
    /// Layers of noise, up to 5. @default(2) @range(1, 5)
    Iterations: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// Clouds, smooth simplex noise, or the normals of that. @enum(Legacy, OpenSimplex2S, OpenSimplex2S_NormalMap)
override Method: i32;

fn height(p: vec3f) -> f32 {
    if Method == 0 {
        return clouds(p, params.Iterations, params.WarpOffset);
    }
    return 0.5 + 0.5 * fractal_noise(p, clamp(params.Iterations, 1, 5));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = cloud_position(uv, 1.0 / nonzero2(params.Stretch * params.Scale), params.Offset, params.Phase);
    let value = power_bias(height(p), params.Bias);
    if Method == 2 {
        let rise = vec2f(dpdxFine(value), dpdyFine(value)) / nonzero2(vec2f(dpdx(p.x), dpdy(p.y)));
        return vec4f(0.5 + 0.5 * normalize(vec3f(-rise * Y_UP, 1.0)), 1.0);
    }
    return mix(params.ColorA, params.ColorB, value);
}
