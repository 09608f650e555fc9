#import force
#import turbulence

struct Params {
    amount: f32,
    frequency: f32,
    phase: f32,
    variation: f32,
    variation_group_count: i32,
}

@group(0) @binding(0) var<uniform> params: Params;

fn push(index: u32) -> vec3f {
    let group = select(index, index % u32(params.variation_group_count), params.variation_group_count > 0);
    let place = noise_place(particles[index].position, group, params.variation, params.phase, params.frequency);
    return swirl(place) * params.amount / 100.0 * speed;
}
