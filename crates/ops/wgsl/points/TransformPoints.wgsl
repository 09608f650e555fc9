//! Moves, turns and scales points, together or each in its own frame.

#import point

struct Params {
    /// PointSpace works along each point's own axes, and changes its scale. @enum(PointSpace, ObjectSpace)
    /// @default(ObjectSpace)
    Space: i32,
    /// How far to move.
    Translation: vec3f,
    /// Turns about Z, then X, then Y. @range(-90, 90) @unit(degrees)
    Rotation: vec3f,
    /// Scales each axis. @default(1)
    Stretch: vec3f,
    /// Scales all axes. @default(1) @range(0, 1)
    Scale: f32,
    /// Whether the points' orientations turn too. @bool @default(true)
    UpdateRotation: u32,
    /// Slants the points: x with y, y with x, and z with x.
    Shearing: vec3f,
    /// The place that scaling and turning leave where it is.
    Pivot: vec3f,
    /// How much of the change is applied. @default(1)
    Strength: f32,
    /// The attribute that multiplies Strength. @enum(None, F1, F2)
    StrengthFactor: i32,
    /// Multiplies F1. @default(1) @range(0, 1)
    ScaleW: f32,
    /// Is added to F1.
    OffsetW: f32,
    /// Also multiplies Strength by F1. @bool
    WIsWeight: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points to transform.
@group(0) @binding(1) var<storage, read> Points: array<Point>;
/// The transformed points.
@group(0) @binding(2) var<storage, read_write> Output: array<Point>;

fn transform(position: vec3f, turn: vec4f) -> vec3f {
    let scaled = (position - params.Pivot) * params.Stretch * params.Scale;
    return quat_rotate(turn, scaled + params.Shearing * scaled.yxx) + params.Pivot + params.Translation;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&Output) {
        return;
    }
    let before = Points[id.x];
    let turn = quat_from_euler(radians(params.Rotation));
    var after = before;
    if params.Space == 0 {
        after.position += quat_rotate(before.orientation, transform(vec3f(), turn));
        after.orientation = quat_mul(before.orientation, turn);
        after.scale *= params.Stretch * params.Scale;
    } else {
        after.position = transform(before.position, turn);
        after.orientation = quat_mul(turn, before.orientation);
    }

    let weight = select(1.0, before.f1, params.WIsWeight != 0u);
    let strength = params.Strength * point_factor(before, params.StrengthFactor) * weight;
    Output[id.x] = Point(
        mix(before.position, after.position, strength),
        mix(before.f1, before.f1 * params.ScaleW + params.OffsetW, strength),
        quat_slerp(before.orientation, after.orientation, select(0.0, strength, params.UpdateRotation != 0u)),
        before.color,
        select(mix(before.scale, after.scale, strength), before.scale, is_separator(before)),
        before.f2,
    );
}
