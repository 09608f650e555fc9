// How an image differs from the pixels around a place. `radius` is in the image's pixels.

#import color
#import image
#import math

/// The difference across `uv`, rightwards and downwards, of the channels summed with these weights.
fn slope(source: texture_2d<f32>, uv: vec2f, radius: f32, weights: vec3f) -> vec2f {
    let away = vec3f(texel_size(source) * radius, 0.0);
    let across = sample_level(source, uv + away.xz, 0.0) - sample_level(source, uv - away.xz, 0.0);
    let down = sample_level(source, uv + away.zy, 0.0) - sample_level(source, uv - away.zy, 0.0);
    return vec2f(dot(across.rgb, weights), dot(down.rgb, weights));
}

/// The absolute RGB differences to four neighbours, summed.
fn edge_strength(source: texture_2d<f32>, uv: vec2f, radius: f32) -> f32 {
    let away = vec3f(texel_size(source) * radius, 0.0);
    let here = sample_level(source, uv, 0.0).rgb;
    return 3.0 * grey(abs(sample_level(source, uv + away.xz, 0.0).rgb - here)
        + abs(sample_level(source, uv - away.xz, 0.0).rgb - here)
        + abs(sample_level(source, uv + away.zy, 0.0).rgb - here)
        + abs(sample_level(source, uv - away.zy, 0.0).rgb - here));
}

/// How far, in UV units, a slope moves a lookup: `offset` up it and `amount` times its steepness down it.
fn displacement(rise: vec2f, amount: f32, offset: f32, twist_in_degrees: f32) -> vec2f {
    let uphill = normalize_or(vec3f(rise, 0.0), vec3f(0.0, 1.0, 0.0)).xy;
    return rotate2(uphill, -radians(twist_in_degrees)) * (offset - 10.0 * amount * length(rise)) / vec2f(aspect(), 1.0);
}
