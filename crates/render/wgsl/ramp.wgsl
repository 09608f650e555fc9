//! Reads `@gradient` and `@curve` inputs, which arrive as one row of texels that spans 0..1.

@group(3) @binding(3) var ramp_sampler: sampler;

/// The colour at `position`, which is clamped to 0..1.
fn sample_gradient(gradient: texture_2d<f32>, position: f32) -> vec4f {
    let width = f32(textureDimensions(gradient).x);
    return textureSampleLevel(gradient, ramp_sampler, vec2f((position * (width - 1.0) + 0.5) / width, 0.5), 0.0);
}

/// The value at `position`, which is clamped to 0..1.
fn sample_curve(curve: texture_2d<f32>, position: f32) -> f32 {
    let last = textureDimensions(curve).x - 1u;
    let at = saturate(position) * f32(last);
    let before = textureLoad(curve, vec2u(u32(at), 0u), 0);
    let after = textureLoad(curve, vec2u(min(u32(at) + 1u, last), 0u), 0);
    // Green holds what a 16-bit red could not.
    return mix(before.r + before.g, after.r + after.g, fract(at));
}
