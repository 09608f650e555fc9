//! Undoes the multiplication by alpha that blending on a see-through background leaves.

@group(0) @binding(0) var blended: texture_2d<f32>;
@group(0) @binding(1) var<uniform> background: vec4f;

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let color = textureLoad(blended, vec2i(pixel.xy), 0);
    return vec4f(select(background.rgb, color.rgb / min(color.a, 1.0), color.a > 0.0), color.a);
}
