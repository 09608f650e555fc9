#import blend
#import color
#import gain
#import hash
#import image

struct Params {
    fill: vec4f,
    background: vec4f,
    /// In pixels.
    cell: vec2f,
    offset: vec2f,
    shape: vec2f,
    tinting: f32,
    scatter: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var picture: texture_2d<f32>;
/// One row of character codes, from dark to bright.
@group(0) @binding(2) var codes: texture_2d<f32>;
@group(0) @binding(3) var atlas: texture_2d<f32>;
@group(0) @binding(4) var atlas_sampler: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let cells = resolution / params.cell;
    // A pixel's centre often falls right between two of a glyph's texels, which devices would choose between differently.
    let p = (uv + 0.02 / resolution) * cells - params.offset;
    let color = premultiply(sample_level(picture, (floor(p) + 0.5 + params.offset) / cells, 0.0)).rgb;
    let level = gain_bias(grey(color) + params.scatter * (hash12(floor(p)) - 0.5), params.shape);

    let count = textureDimensions(codes).x;
    let code = u32(round(255.0 * textureLoad(codes, vec2u(min(u32(level * f32(count)), count - 1u), 0u), 0).r));
    let at = (vec2f(vec2u(code % 16u, code / 16u)) + fract(p)) / 16.0;
    let ink = premultiply(textureSampleGrad(atlas, atlas_sampler, at, dpdx(p) / 16.0, dpdy(p) / 16.0)).r;
    return cross_fade(params.background, params.fill * vec4f(mix(vec3f(1.0), color, params.tinting), 1.0), ink);
}
