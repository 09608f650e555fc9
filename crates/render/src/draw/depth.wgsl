//! Copies a depth attachment into an ordinary texture.

@group(0) @binding(0) var depth: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(textureLoad(depth, vec2i(pixel.xy), 0).rrr, 1.0);
}
