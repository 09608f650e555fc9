//! Integer hashes, equal on every device. `hashNM` takes M floats and gives N in 0..1.

/// The PCG hash.
fn hash_u32(seed: u32) -> u32 {
    let state = seed * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

/// Three values in 0..1 for a lattice cell.
fn hash_cell(cell: vec3i) -> vec3f {
    var v = bitcast<vec3u>(cell) * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> vec3u(16u);
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3f(vec3i(v >> vec3u(8u))) / 16777216.0;
}

/// A value in 0..1 for an index. Each `seed` gives another series.
fn hash_index(index: u32, seed: u32) -> f32 {
    return f32(hash_u32(index + hash_u32(seed)) >> 8u) / 16777216.0;
}

/// Four values in 0..1 for an index.
fn hash_index4(index: u32, seed: u32) -> vec4f {
    return vec4f(hash_cell(vec3i(vec3u(index, seed, 1u))), hash_index(index, seed));
}

fn hash33(p: vec3f) -> vec3f {
    // Round numbers have no low bits, so the high ones are folded down. Zero loses its sign.
    let bits = select(bitcast<vec3u>(p), vec3u(), p == vec3f());
    return hash_cell(bitcast<vec3i>(bits ^ (bits >> vec3u(16u))));
}

fn hash11(p: f32) -> f32 {
    return hash33(vec3f(p, 0.0, 0.0)).x;
}

fn hash12(p: vec2f) -> f32 {
    return hash33(vec3f(p, 0.0)).x;
}

fn hash13(p: vec3f) -> f32 {
    return hash33(p).x;
}

fn hash22(p: vec2f) -> vec2f {
    return hash33(vec3f(p, 0.0)).xy;
}
