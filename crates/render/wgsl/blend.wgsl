//! Blending of colours with straight alpha.

fn overlay(under: vec3f, over: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - under) * (1.0 - over), 2.0 * under * over, under < vec3f(0.5));
}

/// The coverage of two layers together.
fn alpha_union(under: f32, over: f32) -> f32 {
    return under + over - under * over;
}

/// The colour times its alpha, which is the form in which colours can be summed.
fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb, 1.0) * saturate(color.a);
}

/// The inverse of `premultiply`.
fn straighten(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

/// `mix`, in which the colour of something transparent does not show.
fn cross_fade(a: vec4f, b: vec4f, share: f32) -> vec4f {
    let alpha = mix(a.a, b.a, share);
    return vec4f(mix(a.rgb, b.rgb, select(share, share * b.a / alpha, alpha > 1e-6)), alpha);
}

/// A bilinear sample of a whole mip `level`, in which transparent pixels do not darken their neighbours.
/// `pixels` need not filter. It is there because on lavapipe `textureLoad` fails where the level varies.
fn sample_by_alpha(image: texture_2d<f32>, pixels: sampler, uv: vec2f, level: f32) -> vec4f {
    let size = vec2f(max(textureDimensions(image) >> vec2u(u32(level)), vec2u(1u)));
    let at = uv * size - 0.5;
    let share = fract(at);
    let low = (floor(at) + 0.5) / size;
    let high = low + 1.0 / size;
    let top = cross_fade(
        textureSampleLevel(image, pixels, low, level),
        textureSampleLevel(image, pixels, vec2f(high.x, low.y), level),
        share.x,
    );
    let bottom = cross_fade(
        textureSampleLevel(image, pixels, vec2f(low.x, high.y), level),
        textureSampleLevel(image, pixels, high, level),
        share.x,
    );
    return cross_fade(top, bottom, share.y);
}

/// Adds light, with just enough alpha to carry it where `under` is transparent. Over black the result is the plain sum.
fn add_light(under: vec4f, light: vec3f) -> vec4f {
    let lit = max(light, vec3f());
    let sum = premultiply(under) + vec4f(lit, max(lit.r, max(lit.g, lit.b)));
    return straighten(vec4f(sum.rgb, saturate(sum.a)));
}

/// Draws `over` on `under`. `mode` is the value of a `@blend` input.
fn blend(under: vec4f, over: vec4f, mode: i32) -> vec4f {
    let a = under.rgb;
    let b = over.rgb;
    let cover = saturate(over.a);
    let alpha = alpha_union(saturate(under.a), cover);
    var rgb: vec3f;
    switch mode {
        case 1: { rgb = 1.0 - (1.0 - a) * (1.0 - b * cover); }
        case 2: { rgb = mix(a, a * b, cover); }
        case 3: { rgb = mix(a, overlay(a, b), cover); }
        case 4: { rgb = mix(b, abs(a - b), cover); }
        case 5: { rgb = a; }
        case 6: { rgb = b; }
        case 7: { rgb = a / max(1.0 - b, vec3f(1e-4)); }
        case 8: { rgb = a + b; }
        case 9: { return vec4f(vec3f(1.0), under.a * over.a); }
        default: { rgb = mix(a, b, cover / max(alpha, 1e-6)); }
    }
    return vec4f(rgb, alpha);
}
