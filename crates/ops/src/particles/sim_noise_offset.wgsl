#import displace
#import kernel
#import turbulence

struct Params {
    amount_distribution: vec3f,
    amount: f32,
    frequency: f32,
    phase: f32,
    variation: f32,
    rot_lookup_distance: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<Point>;

override USES_CURL: bool = true;

fn displacement(position: vec3f, index: u32) -> vec3f {
    let place = noise_place(position, index, params.variation, params.phase, params.frequency);
    return select(simplex_vector(place), swirl(place), USES_CURL) * params.amount_distribution * params.amount / 100.0;
}

fn make_point(index: u32) -> Point {
    return displaced(points[index], index, params.rot_lookup_distance);
}
