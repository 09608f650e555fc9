//! Averages the samples of each pixel.

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn average(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = vec2i(pixel.xy);
    return 0.25 * (textureLoad(samples, at, 0) + textureLoad(samples, at, 1) + textureLoad(samples, at, 2) + textureLoad(samples, at, 3));
}
