//! Adds flickering film grain. The result is opaque.
//! @output(TextureOutput) @resolution @mips(GenerateMipmaps = false)

#import hash
#import image
#import time

struct Params {
    /// The most that grain adds or takes away. @default(0.05) @range(0, 1)
    Amount: f32,
    /// From grey grain at 0 to coloured grain at 1. @range(0, 1)
    Color: f32,
    /// Above 1, strong specks become rarer. @default(1)
    Exponent: f32,
    /// Is added to the grain, before Amount.
    Brightness: f32,
    /// New patterns in a bar. @default(5) @range(0, 20)
    Animate: f32,
    /// Moves on through the patterns.
    RandomPhase: f32,
    /// The size of a speck, where that is above 1. @unit(pixels)
    Scale: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// What to add grain to. Without one, black. @optional
@group(0) @binding(1) var Image: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let speck = vec2i(uv * resolution / max(params.Scale, 1.0));
    let phase = time.bars * params.Animate + params.RandomPhase;
    let pattern = i32(floor(phase));
    let random = mix(hash_cell(vec3i(speck, pattern)), hash_cell(vec3i(speck, pattern + 1)), fract(phase));
    let even = 2.0 * mix(random.rrr, random, params.Color) - 1.0;
    let grain = sign(even) * pow(max(abs(even), vec3f(1e-6)), vec3f(max(params.Exponent, 0.0))) + params.Brightness;
    return vec4f(sample_image(Image, uv).rgb + params.Amount * grain, 1.0);
}
