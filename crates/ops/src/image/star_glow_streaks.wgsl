// The light of the pixels that are bright enough to make streaks.

#import blend
#import color
#import image

@group(0) @binding(0) var<uniform> threshold: f32;
@group(0) @binding(1) var source: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let rgb = premultiply(sample_image(source, uv)).rgb;
    return vec4f(select(vec3f(), rgb, grey(rgb) > threshold), 1.0);
}
