//! Sampling of the first image in which the colour of clear pixels stays out of their neighbours.

#import blend
#import image

/// `sample_image`, weighed by alpha. A software renderer runs every branch, so this is not for use in a loop.
fn sample_color(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    let sampled = sample_image(source, uv);
    let pixel = uv / texel_size(source);
    let span = max(length(dpdx(pixel)), length(dpdy(pixel)));
    // At about its own size, a device may take a picture as shrunk or as enlarged.
    let is_smooth = (FILTER_SMOOTH_MAG && span < 1.01) || (FILTER_SMOOTH_MIN && span > 0.99);
    // Only where a sample is neither clear nor opaque can it have mixed the two.
    if !is_smooth || sampled.a <= 0.0 || sampled.a >= 0.999 {
        return sampled;
    }
    if !IMAGE_HAS_MIPS {
        return vec4f(sample_by_alpha(source, image_sampler, wrapped(uv), 0.0).rgb, sampled.a);
    }
    let between = min(log2(max(span, 1.0)), image_last_level);
    let level = select(round(between), between, FILTER_SMOOTH_MIPS);
    return vec4f(sample_levels_by_alpha(source, image_sampler, wrapped(uv), level).rgb, sampled.a);
}
