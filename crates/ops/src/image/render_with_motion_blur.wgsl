#import blend
#import image

@group(0) @binding(0) var<uniform> share: f32;
@group(0) @binding(1) var mean: texture_2d<f32>;
@group(0) @binding(2) var next: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return cross_fade(sample_level(mean, uv, 0.0), sample_level(next, uv, 0.0), share);
}
