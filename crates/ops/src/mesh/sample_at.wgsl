//! Replaces texture coordinates with the picture's colour there.

@group(0) @binding(0) var<storage, read_write> places: array<vec4f>;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&places) {
        places[id.x] = textureSampleLevel(picture, picture_sampler, places[id.x].xy, 0.0);
    }
}
