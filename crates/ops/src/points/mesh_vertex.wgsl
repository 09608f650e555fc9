// A mesh's vertices, read from its vertex buffer.

#import point

@group(1) @binding(1) var<storage, read> vertices: array<f32>;

// Where each part starts among a vertex's floats.
const POSITION = 0u;
const NORMAL = 3u;
const TANGENT = 6u;
const BITANGENT = 9u;
const UV = 12u;
const SELECTION = 16u;
const COLOR = 17u;
const VERTEX_FLOATS = 20u;

/// The three floats from `part` on.
fn vertex_part(vertex: u32, part: u32) -> vec3f {
    let at = vertex * VERTEX_FLOATS + part;
    return vec3f(vertices[at], vertices[at + 1u], vertices[at + 2u]);
}
