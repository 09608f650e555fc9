// Random values for each point of a list.

#import hash

/// Four values in -1..1. Each `seed` gives another series.
fn signed_random(index: u32, seed: u32) -> vec4f {
    return 2.0 * hash_index4(index, seed) - 1.0;
}

/// Four values in 0..1 that are new at each whole `phase`, and a mix of two sets in between. `seed` is below 16.
fn drifting_random(index: u32, seed: u32, phase: f32) -> vec4f {
    let series = bitcast<u32>(i32(floor(phase))) * 16u + seed;
    return mix(hash_index4(index, series), hash_index4(index, series + 16u), fract(phase));
}
