//! The size of the picture being made, and sampling of input images. `uv` runs from the top left.

/// In pixels.
@group(3) @binding(1) var<uniform> resolution: vec2f;
@group(3) @binding(2) var image_sampler: sampler;
// The first image times its alpha, which a sampler may mix. It costs a pass, and is made only if it is used.
@group(3) @binding(4) var image_premultiplied: texture_2d<f32>;

// The two wrap modes that samplers lack.
override WRAP_BORDER = false;
override WRAP_MIRROR_ONCE = false;

/// Width over height.
fn aspect() -> f32 {
    return resolution.x / resolution.y;
}

/// `uv` measured from the centre in picture heights, y still pointing down.
fn centered(uv: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(aspect(), 1.0);
}

/// The inverse of `centered`.
fn to_uv(p: vec2f) -> vec2f {
    return p / vec2f(aspect(), 1.0) + 0.5;
}

/// The size of one of `source`'s pixels in UV units.
fn texel_size(source: texture_2d<f32>) -> vec2f {
    return 1.0 / vec2f(textureDimensions(source));
}

fn wrapped(uv: vec2f) -> vec2f {
    return select(uv, abs(uv), WRAP_MIRROR_ONCE);
}

fn bordered(color: vec4f, source: texture_2d<f32>, uv: vec2f) -> vec4f {
    if !WRAP_BORDER {
        return color;
    }
    let inside = saturate(min(uv, 1.0 - uv) / texel_size(source) + 0.5);
    return color * inside.x * inside.y;
}

/// The colour at `uv`, from the mip level that suits the scale. For fragment shaders only.
fn sample_image(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    return bordered(textureSample(source, image_sampler, wrapped(uv)), source, uv);
}

/// The colour at `uv` in one mip level.
fn sample_level(source: texture_2d<f32>, uv: vec2f, level: f32) -> vec4f {
    return bordered(textureSampleLevel(source, image_sampler, wrapped(uv), level), source, uv);
}
