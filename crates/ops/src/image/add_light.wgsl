#import blend
#import image

struct Params {
    picture_color: vec4f,
    light_color: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var light: texture_2d<f32>;
override MODE: i32;

const LINEAR_DODGE = 8;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let under = sample_level(picture, uv, 0.0) * params.picture_color;
    let rgb = sample_level(light, uv, 0.0).rgb * params.light_color.rgb;
    if MODE == LINEAR_DODGE {
        return add_light(under, rgb * params.light_color.a);
    }
    return blend(under, add_light(vec4f(), rgb) * vec4f(1.0, 1.0, 1.0, params.light_color.a), MODE);
}
