//! Colours points by a gradient, and sets their F1, F2 or scale by a curve.

#import hash
#import image
#import point
#import ramp

struct Params {
    /// What gives each point its place from 0 to 1. @enum(BufferOrder, F1, F2, Random)
    InputMode: i32,
    /// How much of the change is applied. @default(1)
    Strength: f32,
    /// The attribute that multiplies Strength. @enum(None, F1, F2)
    StrengthFactor: i32,
    /// How the gradient and curve lie over those places. UseOriginalW reads them at F1.
    /// @enum(Centered, ForStart, PingPong, Repeat, UseOriginalW)
    Mapping: i32,
    /// The share of the places that they span. @default(1)
    Range: f32,
    /// Slides them along.
    Phase: f32,
    /// What the gradient does to the colour. @enum(None, Replace, Multiply) @default(Multiply)
    WriteColor: i32,
    /// The attribute that the curve changes. @enum(None, F1, F2, Scale)
    WriteTo: i32,
    /// What the curve does to it. @enum(Replace, Multiply, Add)
    WriteMode: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points to change.
@group(0) @binding(1) var<storage, read> Points: array<Point>;
/// The changed points.
@group(0) @binding(2) var<storage, read_write> Output: array<Point>;
/// The colours. @gradient @default(0 #ffffff, 1 #ffffff)
@group(0) @binding(3) var Gradient: texture_2d<f32>;
/// The values. @curve @default(0 1, 1 1)
@group(0) @binding(4) var MappingCurve: texture_2d<f32>;
/// Multiplies the curve, by the red of its middle row.
@group(0) @binding(5) var ValueTexture: texture_2d<f32>;
override has_ValueTexture: bool;

fn mapped(point: Point, index: u32) -> f32 {
    var place = point_factor(point, params.InputMode);
    place = select(place, f32(index) / f32(max(arrayLength(&Points) - 1u, 1u)), params.InputMode == 0);
    place = select(place, hash_index(index, 0u), params.InputMode == 3);
    let along = (place - params.Phase) / nonzero(params.Range);
    switch params.Mapping {
        case 1: { return along; }
        case 2: { return ping_pong(along); }
        case 3: { return fract(along); }
        case 4: { return point.f1; }
        default: { return along + 0.5 - 0.5 / nonzero(params.Range); }
    }
}

fn written(held: vec3f, value: f32, strength: f32) -> vec3f {
    let changed = select(select(vec3f(value), held * value, params.WriteMode == 1), held + value, params.WriteMode == 2);
    return mix(held, changed, strength);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&Output) {
        return;
    }
    var point = Points[id.x];
    let at = mapped(point, id.x);
    let strength = params.Strength * point_factor(point, params.StrengthFactor);
    let color = sample_gradient(Gradient, at) * select(vec4f(1.0), point.color, params.WriteColor == 2);
    point.color = mix(point.color, color, select(strength, 0.0, params.WriteColor == 0));

    var value = sample_curve(MappingCurve, at);
    if has_ValueTexture {
        value *= sample_level(ValueTexture, vec2f(at, 0.5), 0.0).r;
    }
    point.f1 = select(point.f1, written(vec3f(point.f1), value, strength).x, params.WriteTo == 1);
    point.f2 = select(point.f2, written(vec3f(point.f2), value, strength).x, params.WriteTo == 2);
    point.scale = select(point.scale, written(point.scale, value, strength), params.WriteTo == 3 && !is_separator(point));
    Output[id.x] = point;
}
