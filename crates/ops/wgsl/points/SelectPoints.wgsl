//! Gives points a weight in F1 or F2: 1 inside a volume, fading to 0 outside it.

#import gain
#import noise
#import point

struct Params {
    /// Multiplies the weight. @default(1)
    Strength: f32,
    /// The attribute that multiplies Strength. @enum(None, F1, F2)
    StrengthFactor: i32,
    /// The attribute that gets the weight. @enum(None, F1, F2) @default(F1)
    WriteTo: i32,
    /// How the weight combines with what the attribute holds. @enum(Override, Add, Sub, Multiply, Invert)
    Mode: i32,
    /// Keeps the result from 0 to 1. @bool
    ClampResult: u32,
    /// A ball or box that reaches 1 from its middle, all below a plane, layers along Y, or blotches.
    /// @enum(Sphere, Box, Plane, Zebra, Noise)
    VolumeShape: i32,
    /// The volume's middle.
    VolumeCenter: vec3f,
    /// Scales each of its axes. @default(1)
    VolumeStretch: vec3f,
    /// Scales all of its axes. @default(1)
    VolumeScale: f32,
    /// Turns it about Z, then X, then Y. @range(-180, 180) @unit(degrees)
    VolumeRotate: vec3f,
    /// The width of the fade, in the volume's own units. @default(0.5)
    FallOff: f32,
    /// Bends the fade. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
    /// Frays the edge by up to this much.
    Scatter: f32,
    /// Moves the layers or the blotches.
    Phase: f32,
    /// Widens the layers or the blotches. @range(-1, 1)
    Threshold: f32,
    /// Turns the points beyond the fade into separators. @bool
    DiscardNonSelected: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points to weigh.
@group(0) @binding(1) var<storage, read> Points: array<Point>;
/// The points with their weights.
@group(0) @binding(2) var<storage, read_write> Result2: array<Point>;

/// How far `position` is outside the volume.
fn outside(position: vec3f) -> f32 {
    let turn = quat_inverse(quat_from_euler(radians(params.VolumeRotate)));
    let size = params.VolumeStretch * params.VolumeScale;
    let p = quat_rotate(turn, position - params.VolumeCenter) / vec3f(nonzero(size.x), nonzero(size.y), nonzero(size.z));
    switch params.VolumeShape {
        case 1: { return max(abs(p.x), max(abs(p.y), abs(p.z))) - 1.0; }
        case 2: { return p.y; }
        case 3: { return ping_pong(p.y + params.Phase) - 0.5 - params.Threshold; }
        case 4: { return simplex(0.91 * p + params.Phase) - params.Threshold; }
        default: { return length(p) - 1.0; }
    }
}

fn combined(held: f32, weight: f32, strength: f32) -> f32 {
    switch params.Mode {
        case 1: { return held + weight * strength; }
        case 2: { return held - weight * strength; }
        case 3: { return held * mix(1.0, weight, strength); }
        case 4: { return mix(held, 1.0 - held, weight * strength); }
        default: { return weight * strength; }
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&Result2) {
        return;
    }
    var point = Points[id.x];
    let away = outside(point.position) + params.Scatter * (hash_index(id.x, 0u) - 0.5);
    let weight = gain_bias(1.0 - away / nonzero(params.FallOff), params.GainAndBias);
    let strength = params.Strength * point_factor(point, params.StrengthFactor);
    var value = combined(point_factor(point, params.WriteTo), weight, strength);
    value = select(value, saturate(value), params.ClampResult != 0u);
    point.f1 = select(point.f1, value, params.WriteTo == 1);
    point.f2 = select(point.f2, value, params.WriteTo == 2);
    if params.DiscardNonSelected != 0u && weight <= 0.0 {
        point.scale = separator().scale;
    }
    Result2[id.x] = point;
}
