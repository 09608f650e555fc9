#import force
#import hash

struct Params {
    direction: vec3f,
    amount: f32,
    random_amount: f32,
}

@group(0) @binding(0) var<uniform> params: Params;

fn push(index: u32) -> vec3f {
    return params.direction * params.amount * (1.0 + params.random_amount * hash_index(index, 0u)) * speed;
}
