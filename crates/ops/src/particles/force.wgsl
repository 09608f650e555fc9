// Adds what the importing file's `fn push(index: u32) -> vec3f` gives to each living particle's velocity.

#import particle

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&particles) && !is_nan(particles[id.x].scale.x) {
        motions[id.x].velocity += push(id.x);
    }
}
