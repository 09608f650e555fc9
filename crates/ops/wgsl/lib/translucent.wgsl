//! Sampling of the first image in which the colour of clear pixels stays out of their neighbours.

#import blend
#import image

/// `sample_image`, weighed by alpha.
fn sample_color(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    let sampled = sample_image(source, uv);
    let weighed = straighten(sample_image(image_premultiplied, uv));
    // Only where a sample is neither clear nor opaque can it have mixed the two.
    return select(sampled, vec4f(weighed.rgb, sampled.a), sampled.a > 0.0 && sampled.a < 0.999);
}
