//! Pushes points about with smooth noise, and turns them with it.

#import lib/displace
#import lib/scatter
#import noise

struct Params {
    /// How far points move, in tenths of a unit. @default(1)
    Strength: f32,
    /// The attribute that multiplies Strength. @enum(None, F1, F2)
    StrengthFactor: i32,
    /// Higher is finer. @default(1)
    Frequency: f32,
    /// Moves through the noise.
    Phase: f32,
    /// How far apart neighbours look the noise up, so that they move less alike.
    Variation: f32,
    /// Multiplies the movement along each axis. @default(1)
    AmountDistribution: vec3f,
    /// The distance over which the noise turns a point. 0 turns nothing. @default(0.25)
    RotationLookupDistance: f32,
    /// Shifts the noise in space.
    NoiseOffset: vec3f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points to move.
@group(0) @binding(1) var<storage, read> Points: array<Point>;
/// The moved points.
@group(0) @binding(2) var<storage, read_write> Output: array<Point>;

fn displacement(position: vec3f, index: u32) -> vec3f {
    let place = position + params.NoiseOffset + params.Variation * signed_random(index, 0u).xyz;
    let strength = params.Strength / 10.0 * point_factor(Points[index], params.StrengthFactor);
    return strength * params.AmountDistribution * simplex_vector((0.91 * place + params.Phase) * params.Frequency);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&Output) {
        return;
    }
    Output[id.x] = displaced(Points[id.x], id.x, params.RotationLookupDistance);
}
