struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the target.
@vertex
fn main(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(vec2u(index & 2u, (index << 1u) & 2u));
    return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}
