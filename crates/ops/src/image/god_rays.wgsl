#import hash
#import image
#import lib/depth

struct Params {
    light: vec2f,
    light_depth: f32,
    samples: i32,
    halo: f32,
    rays: f32,
    decay: f32,
    start: f32,
    span: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var depth: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    // Each pixel starts a little differently, which the blur turns from steps into a ramp.
    let jitter = hash12(floor(uv * resolution));
    var clear = 0.0;
    for (var index = 0; index < params.samples; index++) {
        let way = params.start + params.span * (f32(index) + jitter) / f32(params.samples);
        clear += f32(depth_at(depth, mix(uv, params.light, way)) >= params.light_depth);
    }
    let lit = clear / f32(params.samples);
    let away = distance(centered(uv), centered(params.light));
    let strength = params.rays * pow(1.0 + 2.0 * away, -params.decay) + params.halo / (1.0 + 400.0 * away * away);
    return vec4f(vec3f(lit * lit * lit * strength), 1.0);
}
