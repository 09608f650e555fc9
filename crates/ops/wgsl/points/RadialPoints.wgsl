//! Points on a circle, an arc, a spiral or a helix.

#import gain
#import point

struct Params {
    /// How many points. @default(100) @range(1, 10000)
    Count: i32,
    /// The first point's distance from the axis. @default(1)
    Radius: f32,
    /// How much the radius grows along the way.
    OffsetRadius: f32,
    /// The middle of the circle.
    Center: vec3f,
    /// What the points go round, anticlockwise. @default(0, 0, 1)
    Axis: vec3f,
    /// How far the middle moves along the way.
    OffsetCenter: vec3f,
    /// Where the first point is. At 0, about the Z axis, it is on -X. @range(-180, 180) @unit(degrees)
    StartAngle: f32,
    /// How often the points go round. @default(1)
    Rotations: f32,
    /// Bends the spacing. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
    /// Spends two of the points on completing the turn and on a separator, so that a line closes. @bool
    CloseCircleLine: u32,
    /// The first point's scale, and how much it grows along the way. @default(1, 0)
    Scale: vec2f,
    /// The first point's F1, and how much it grows along the way. @default(1, 0)
    F1: vec2f,
    /// The first point's F2, and how much it grows along the way. @default(1, 0)
    F2: vec2f,
    /// The points' colour. @color
    Color: vec4f,
    /// The axis of its own that each point is turned about. @default(0, 0, 1)
    OrientationAxis: vec3f,
    /// How far each point is turned. @range(-180, 180) @unit(degrees)
    OrientationAngle: f32,
    /// Whether a point's +Z follows Axis or the path. @enum(Classic, AlignedToCurvature)
    OrientationMode: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points. @count(Count)
@group(0) @binding(1) var<storage, read_write> OutBuffer: array<Point>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&OutBuffer) {
        return;
    }
    let closes = params.CloseCircleLine != 0u;
    if closes && i32(id.x) == params.Count - 1 {
        OutBuffer[id.x] = separator();
        return;
    }
    let f = gain_bias(f32(id.x) / f32(max(params.Count - select(0, 2, closes), 1)), params.GainAndBias);
    let axis = normalize_or(params.Axis, vec3f(0.0, 0.0, 1.0));
    let up = select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(axis.y) > 0.7);
    let turn = quat_from_axis_angle(axis, TAU * fract(params.StartAngle / 360.0 + params.Rotations * f));
    let outward = quat_rotate(turn, normalize(cross(axis, up)));
    let radius = params.Radius + params.OffsetRadius * f;

    var facing = quat_mul(turn, quat_look_at(axis, up));
    if params.OrientationMode == 1 {
        let around = cross(axis, outward) * radius * TAU * params.Rotations;
        facing = quat_look_at(around + outward * params.OffsetRadius + params.OffsetCenter, axis);
    }
    OutBuffer[id.x] = Point(
        params.Center + params.OffsetCenter * f + outward * radius,
        params.F1.x + params.F1.y * f,
        quat_mul(facing, quat_from_axis_angle(params.OrientationAxis, radians(params.OrientationAngle))),
        params.Color,
        vec3f(params.Scale.x + params.Scale.y * f),
        params.F2.x + params.F2.y * f,
    );
}
