//! A mesh's vertex, as a vertex shader receives it.

#import material

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec3f,
    @location(3) bitangent: vec3f,
    /// Both sets of texture coordinates, with v up.
    @location(4) uvs: vec4f,
    @location(5) color: vec3f,
    /// Has a meaning only where `HAS_VERTEX_ALPHA` is set.
    @location(6) alpha: f32,
}

override HAS_VERTEX_ALPHA: bool = false;

/// Carries a vertex through the enclosing transform and camera.
fn place_vertex(vertex: Vertex) -> Fragment {
    return Fragment(
        view.object_to_clip * vec4f(vertex.position, 1.0),
        (view.object_to_world * vec4f(vertex.position, 1.0)).xyz,
        (view.normal_to_world * vec4f(vertex.normal, 0.0)).xyz,
        (view.object_to_world * vec4f(vertex.tangent, 0.0)).xyz,
        (view.object_to_world * vec4f(vertex.bitangent, 0.0)).xyz,
        vec4f(vertex.uvs.x, 1.0 - vertex.uvs.y, vertex.uvs.z, 1.0 - vertex.uvs.w),
        vec4f(vertex.color, select(1.0, vertex.alpha, HAS_VERTEX_ALPHA)),
    );
}
