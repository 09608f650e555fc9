//! Puts a copy of some points at each of some others. Colours and scales multiply.

#import point

struct Params {
    /// Linear lists copy after copy. Interwoven lists every copy of the first point, then of the second.
    /// @enum(Linear, Interwoven)
    CombineMode: i32,
    /// Scales the shape of every copy. @default(1)
    Scale: f32,
    /// The attribute that multiplies Scale.
    /// @enum(None, Target_F1, Target_F2, Source_F1, Source_F2, Multiplied_F1, Multiplied_F2)
    ScaleFactor: i32,
    /// What F1 becomes. None is 1. @default(Multiplied_F1)
    /// @enum(None, Target_F1, Target_F2, Source_F1, Source_F2, Multiplied_F1, Multiplied_F2)
    SetF1To: i32,
    /// What F2 becomes. None is 1. @default(Multiplied_F2)
    /// @enum(None, Target_F1, Target_F2, Source_F1, Source_F2, Multiplied_F1, Multiplied_F2)
    SetF2To: i32,
    /// Whether a target's scale stretches the shape of its copy. @bool @default(true)
    ApplyPointScale: u32,
    /// Whether a target's orientation turns its copy. @bool @default(true)
    ApplyOrientation: u32,
    /// Ends each run of points with a separator, so that lines break there. @bool @default(true)
    AddSeparators: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// Where the copies go.
@group(0) @binding(1) var<storage, read> GTargets: array<Point>;
/// The points to copy.
@group(0) @binding(2) var<storage, read> GPoints: array<Point>;
/// The copies.
/// @count(GPoints * GTargets + AddSeparators * (GTargets + min(max(CombineMode, 0), 1) * (GPoints - GTargets)))
@group(0) @binding(3) var<storage, read_write> OutBuffer: array<Point>;

fn chosen(choice: i32, place: Point, source: Point) -> f32 {
    let values = array(1.0, place.f1, place.f2, source.f1, source.f2, place.f1 * source.f1, place.f2 * source.f2);
    return values[clamp(choice, 0, 6)];
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&OutBuffer) {
        return;
    }
    let is_interwoven = params.CombineMode > 0;
    let run_length = select(arrayLength(&GPoints), arrayLength(&GTargets), is_interwoven);
    let run = id.x / (run_length + params.AddSeparators);
    let member = id.x % (run_length + params.AddSeparators);
    let source = GPoints[select(member, run, is_interwoven)];
    let place = GTargets[select(run, member, is_interwoven)];
    if member == run_length || is_separator(source) || is_separator(place) {
        OutBuffer[id.x] = separator();
        return;
    }
    let turn = select(QUAT_IDENTITY, place.orientation, params.ApplyOrientation != 0u);
    let stretch = select(vec3f(1.0), place.scale, params.ApplyPointScale != 0u);
    let offset = source.position * stretch * params.Scale * chosen(params.ScaleFactor, place, source);
    OutBuffer[id.x] = Point(
        place.position + quat_rotate(turn, offset),
        chosen(params.SetF1To, place, source),
        quat_mul(turn, source.orientation),
        place.color * source.color,
        place.scale * source.scale,
        chosen(params.SetF2To, place, source),
    );
}
