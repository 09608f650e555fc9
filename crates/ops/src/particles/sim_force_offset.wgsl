#import hash
#import kernel

struct Params {
    center: vec3f,
    radius: f32,
    gravity: vec3f,
    radius_fall_off: f32,
    radial_force: f32,
    use_w_for_mass: f32,
    variation: f32,
    force_decay_rate: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<Point>;

/// Closer than this, the radial force grows no more. It would fling points away.
const NEAREST = 0.02;

fn make_point(index: u32) -> Point {
    var point = points[index];
    let offset = point.position - params.center;
    let away = length(offset);
    let radial = normalize_or(offset, vec3f()) * params.radial_force / pow(max(away, NEAREST), params.force_decay_rate);
    let reach = saturate(1.0 - (away - params.radius) / max(params.radius_fall_off, 1e-6));
    let mass = max(mix(1.0, point.f1, params.use_w_for_mass), 1e-3);
    let own = 1.0 + params.variation * (hash_index(index, 0u) - 0.5);
    point.position += (params.gravity + radial) / 100.0 * reach * own / mass;
    return point;
}
