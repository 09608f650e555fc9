// Glow's first step, which takes the light that `core` gives off, and its last, which sums the blurs.

#import blend
#import image

@group(0) @binding(0) var<uniform> core_weight: f32;
@group(0) @binding(1) var core: texture_2d<f32>;
@group(0) @binding(2) var near: texture_2d<f32>;
@group(0) @binding(3) var middle: texture_2d<f32>;
@group(0) @binding(4) var far: texture_2d<f32>;
override SUMS = false;

fn light(layer: texture_2d<f32>, uv: vec2f) -> vec4f {
    return clamp(sample_level(layer, uv, 0.0), vec4f(), vec4f(1000.0));
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    if !SUMS {
        return premultiply(light(core, uv));
    }
    let sum = light(core, uv) * vec4f(vec3f(core_weight), 1.0) + light(near, uv) + light(middle, uv) + light(far, uv);
    return vec4f(sum.rgb, sum.a / 4.0);
}
