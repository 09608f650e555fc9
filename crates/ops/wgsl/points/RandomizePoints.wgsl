//! Changes each point by random amounts of its own.

#import color
#import gain
#import lib/scatter
#import point

struct Params {
    /// Multiplies every amount. @default(1)
    Strength: f32,
    /// The attribute that multiplies Strength. @enum(None, F1, F2)
    StrengthFactor: i32,
    /// The most that a point moves along each axis.
    Position: vec3f,
    /// The most that it turns about each axis. @range(0, 180) @unit(degrees)
    Rotation: vec3f,
    /// The most that F1 changes.
    F1: f32,
    /// The most that F2 changes.
    F2: f32,
    /// The most that hue, saturation, brightness and alpha change.
    ColorHSB: vec4f,
    /// The most that its scale changes, on all axes alike.
    Scale: f32,
    /// The most that its scale changes on each axis.
    Stretch: vec3f,
    /// Each whole number gives other amounts.
    RandomPhase: f32,
    /// Bends how the amounts are spread. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
    /// Whether amounts go one way or both. @enum(Add, Scatter) @default(Scatter)
    OffsetMode: i32,
    /// Whether a point moves along its own axes or along the object's. @enum(PointSpace, ObjectSpace)
    Space: i32,
    /// How amounts change between two whole phases. @enum(None, Linear, Smooth) @default(Smooth)
    Interpolation: i32,
    /// Starts the amounts over after this many points. 0 never does.
    Repeat: u32,
    /// Keeps saturation, brightness and alpha from 0 to 1, and scale, F1 and F2 from going below 0. @bool @default(true)
    ClampColorsEtc: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points to change.
@group(0) @binding(1) var<storage, read> Points: array<Point>;
/// The changed points.
@group(0) @binding(2) var<storage, read_write> Output: array<Point>;

fn amounts(index: u32, seed: u32) -> vec4f {
    let part = fract(params.RandomPhase);
    let eased = select(select(0.0, part, params.Interpolation == 1), fade(part), params.Interpolation == 2);
    let r = drifting_random(select(index, index % params.Repeat, params.Repeat > 0u), seed, floor(params.RandomPhase) + eased);
    let bend = params.GainAndBias;
    let bent = vec4f(gain_bias(r.x, bend), gain_bias(r.y, bend), gain_bias(r.z, bend), gain_bias(r.w, bend));
    let strength = params.Strength * point_factor(Points[index], params.StrengthFactor);
    return strength * select(bent, 2.0 * bent - 1.0, params.OffsetMode == 1);
}

fn recolored(color: vec4f, change: vec4f) -> vec4f {
    var hsba = vec4f(rgb_to_hsv(color.rgb), color.a) + change;
    if params.ClampColorsEtc != 0u {
        hsba = vec4f(hsba.x, saturate(hsba.yzw));
    }
    return select(vec4f(hsv_to_rgb(hsba.xyz), hsba.w), color, all(change == vec4f()));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&Output) {
        return;
    }
    let before = Points[id.x];
    let shift = amounts(id.x, 0u) * vec4f(params.Position, params.F1);
    let turn = amounts(id.x, 1u) * vec4f(radians(params.Rotation), params.F2);
    let growth = amounts(id.x, 2u) * vec4f(params.Stretch, params.Scale);
    var point = Point(
        before.position + select(shift.xyz, quat_rotate(before.orientation, shift.xyz), params.Space == 0),
        before.f1 + shift.w,
        quat_mul(before.orientation, quat_from_euler(turn.xyz)),
        recolored(before.color, amounts(id.x, 3u) * params.ColorHSB),
        before.scale + growth.xyz + growth.w,
        before.f2 + turn.w,
    );
    if params.ClampColorsEtc != 0u {
        point.f1 = max(point.f1, 0.0);
        point.f2 = max(point.f2, 0.0);
        point.scale = max(point.scale, vec3f());
    }
    point.scale = select(point.scale, before.scale, is_separator(before));
    Output[id.x] = point;
}
