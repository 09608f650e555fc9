//! Adds three smooth noises, or their mean, to chosen attributes of points.

#import lib/scatter
#import noise
#import point
#import ramp

struct Params {
    /// What the mean of the noises is added to. For_W is F1, and rotations are in radians.
    /// @enum(NotUsed, For_X, For_Y, For_Z, For_W, Rotate_X, Rotate_Y, Rotate_Z)
    Brightness: i32,
    /// Multiplies the mean of the noises.
    BrightnessFactor: f32,
    /// Is added to the mean of the noises after that.
    BrightnessOffset: f32,
    /// What the first noise is added to. For_W is F1, and rotations are in radians.
    /// @enum(NotUsed, For_X, For_Y, For_Z, For_W, Rotate_X, Rotate_Y, Rotate_Z)
    Red: i32,
    /// Multiplies the first noise.
    RedFactor: f32,
    /// Is added to the first noise after that.
    RedOffset: f32,
    /// What the second noise is added to. For_W is F1, and rotations are in radians.
    /// @enum(NotUsed, For_X, For_Y, For_Z, For_W, Rotate_X, Rotate_Y, Rotate_Z)
    Green: i32,
    /// Multiplies the second noise.
    GreenFactor: f32,
    /// Is added to the second noise after that.
    GreenOffset: f32,
    /// What the third noise is added to. For_W is F1, and rotations are in radians.
    /// @enum(NotUsed, For_X, For_Y, For_Z, For_W, Rotate_X, Rotate_Y, Rotate_Z)
    Blue: i32,
    /// Multiplies the third noise.
    BlueFactor: f32,
    /// Is added to the third noise after that.
    BlueOffset: f32,
    /// Where the noise has its origin.
    Center: vec3f,
    /// Moves through the noise.
    Phase: f32,
    /// Higher is finer. @default(1)
    Frequency: f32,
    /// The noise's size, in hundredths. @default(1)
    Amount: f32,
    /// Whether RemapNoise applies. @bool
    UseRemapCurve: u32,
    /// How far apart neighbours look the noise up, so that they change less alike.
    Variation: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points to change.
@group(0) @binding(1) var<storage, read> GPoints: array<Point>;
/// The changed points.
@group(0) @binding(2) var<storage, read_write> OutBuffer: array<Point>;
/// Replaces each noise, from its lowest to its highest, by a channel of this. @gradient
@group(0) @binding(3) var RemapNoise: texture_2d<f32>;

fn noise_at(position: vec3f) -> vec3f {
    let noise = simplex_vector((0.91 * position + params.Phase) * params.Frequency);
    let at = noise / 2.0 + 0.5;
    let remapped = vec3f(
        sample_gradient(RemapNoise, at.r).r,
        sample_gradient(RemapNoise, at.g).g,
        sample_gradient(RemapNoise, at.b).b,
    );
    return select(noise, remapped, params.UseRemapCurve != 0u) * params.Amount / 100.0;
}

/// The sum of the `values` that are sent to `destination`.
fn sent_to(destination: i32, values: vec4f) -> f32 {
    return dot(values, vec4f(vec4i(params.Red, params.Green, params.Blue, params.Brightness) == vec4i(destination)));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&OutBuffer) {
        return;
    }
    var point = GPoints[id.x];
    let noise = noise_at(point.position - params.Center + params.Variation * signed_random(id.x, 0u).xyz);
    let factors = vec4f(params.RedFactor, params.GreenFactor, params.BlueFactor, params.BrightnessFactor);
    let offsets = vec4f(params.RedOffset, params.GreenOffset, params.BlueOffset, params.BrightnessOffset);
    let values = vec4f(noise, (noise.r + noise.g + noise.b) / 3.0) * factors + offsets;
    point.position += vec3f(sent_to(1, values), sent_to(2, values), sent_to(3, values));
    point.f1 += sent_to(4, values);
    let turn = quat_from_euler(vec3f(sent_to(5, values), sent_to(6, values), sent_to(7, values)));
    point.orientation = quat_mul(point.orientation, turn);
    OutBuffer[id.x] = point;
}
