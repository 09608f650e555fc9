//! Blending of colours with straight alpha.

fn overlay(under: vec3f, over: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - under) * (1.0 - over), 2.0 * under * over, under < vec3f(0.5));
}

/// The coverage of two layers together.
fn alpha_union(under: f32, over: f32) -> f32 {
    return under + over - under * over;
}

/// Draws `over` on `under`. `mode` is the value of a `@blend` input.
fn blend(under: vec4f, over: vec4f, mode: i32) -> vec4f {
    let a = under.rgb;
    let b = over.rgb;
    let cover = saturate(over.a);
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
        default: { rgb = mix(a, b, cover); }
    }
    return vec4f(rgb, alpha_union(saturate(under.a), cover));
}
