@group(0) @binding(0) var<uniform> turns: f32;
@group(0) @binding(1) var panorama: texture_2d<f32>;
@group(0) @binding(2) var panorama_sampler: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(panorama, panorama_sampler, uv + vec2f(turns, 0.0));
}
