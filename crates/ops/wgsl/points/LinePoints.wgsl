//! Points along a straight line.

#import gain
#import point

struct Params {
    /// How many points. @default(100) @range(1, 1000000)
    Count: i32,
    /// Where the line's pivot is.
    Center: vec3f,
    /// The way the line runs. Its length multiplies Length. @default(1, 0, 0)
    Direction: vec3f,
    /// The distance from the first point to the last. @default(1)
    Length: f32,
    /// The part of the line that lies before Center. @default(0.5) @range(0, 1)
    Pivot: f32,
    /// Bends the spacing. @default(0.5) @range(0, 1)
    GainAndBias: vec2f,
    /// The first point's scale, and how much it grows up to the last. @default(1, 0)
    Scale: vec2f,
    /// The first point's F1, and how much it grows up to the last. @default(1, 0)
    F1: vec2f,
    /// The first point's F2, and how much it grows up to the last. @default(1, 0)
    F2: vec2f,
    /// The first point's colour. @color
    ColorA: vec4f,
    /// The last point's colour. @color
    ColorB: vec4f,
    /// Whether points face along the line before they are turned. @enum(UsingUpVector, Simple) @default(Simple)
    Orientation: i32,
    /// How much further the last point is turned than the first. @range(-180, 180) @unit(degrees)
    Twist: f32,
    /// The axis that points are turned about. @default(0, 0, 1)
    OrientationAxis: vec3f,
    /// How far the first point is turned. @range(-90, 90) @unit(degrees)
    OrientationAngle: f32,
    /// Ends the list with a separator, so that lines break there. @bool
    AddSeparator: u32,
    /// Multiplies F1. @default(1)
    W: f32,
    /// How much W grows up to the last point.
    WOffset: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points. @count(max(Count, 0) + AddSeparator)
@group(0) @binding(1) var<storage, read_write> OutBuffer: array<Point>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&OutBuffer) {
        return;
    }
    if i32(id.x) >= params.Count {
        OutBuffer[id.x] = separator();
        return;
    }
    let f = gain_bias(f32(id.x) / f32(max(params.Count - 1, 1)), params.GainAndBias);
    var point = point_at(params.Center + params.Direction * params.Length * (f - params.Pivot));
    point.scale = vec3f(params.Scale.x + params.Scale.y * f);
    point.f1 = (params.F1.x + params.F1.y * f) * (params.W + params.WOffset * f);
    point.f2 = params.F2.x + params.F2.y * f;
    point.color = mix(params.ColorA, params.ColorB, f);
    point.orientation = quat_from_axis_angle(params.OrientationAxis, radians(params.OrientationAngle + params.Twist * f));
    if params.Orientation == 0 {
        point.orientation = quat_mul(quat_look_at(params.Direction, vec3f(0.0, 1.0, 0.0)), point.orientation);
    }
    OutBuffer[id.x] = point;
}
