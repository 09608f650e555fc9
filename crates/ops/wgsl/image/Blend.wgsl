//! Lays one image over another.
//! @resolution @mips(GenerateMips = false)

#import blend
#import color
#import image
#import lib/fit

struct Params {
    /// Multiplies ImageA. @color
    ColorA: vec4f,
    /// Multiplies ImageB. Its alpha fades that image in and out. @color
    ColorB: vec4f,
    /// BlendMode reaches full strength at half of ImageB's alpha, and gives way to Normal above that. @bool
    NormalForUpperHalf: u32,
    /// How ImageB is laid on a picture of another shape. @enum(Stretch, Fit, Cover)
    ScaleMode: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The lower image, which sets the size.
@group(0) @binding(1) var ImageA: texture_2d<f32>;
/// The upper image. @optional
@group(0) @binding(2) var ImageB: texture_2d<f32>;
/// How the colours combine. Screen adds them, and the last mode cross-fades by ColorB's alpha.
/// @enum(Normal, Screen, Multiply, Overlay, Difference, UseImageA_RGB, UseImageB_RGB, Max, Sub, MixUsingImageB_A)
override BlendMode: i32;
/// How the alphas combine.
/// @enum(Normal, Multiply, SetToOne, UseImageA_Alpha, UseImageB_Alpha, UseImageA_Brightness, UseImageB_Brightness, Additive, Max)
override AlphaMode: i32;

fn combined(a: vec4f, b: vec4f) -> vec4f {
    let alpha = alpha_union(a.a, b.a);
    switch BlendMode {
        case 1: { return straighten(vec4f(a.rgb * a.a + b.rgb * b.a, alpha)); }
        case 7: { return vec4f(max(a.rgb, b.rgb), alpha); }
        case 8: { return vec4f(a.rgb - b.rgb, alpha); }
        case 9: {
            let share = saturate(params.ColorB.a);
            return cross_fade(a, vec4f(b.rgb, saturate(b.a / max(share, 1e-6))), share);
        }
        default: { return blend(a, b, BlendMode); }
    }
}

fn combined_alpha(a: vec4f, b: vec4f, normal: f32) -> f32 {
    switch AlphaMode {
        case 1: { return a.a * b.a; }
        case 2: { return 1.0; }
        case 3: { return a.a; }
        case 4: { return b.a; }
        case 5: { return grey(a.rgb); }
        case 6: { return grey(b.rgb); }
        case 7: { return a.a + b.a; }
        case 8: { return max(a.a, b.a); }
        default: { return normal; }
    }
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let at = select(fitted(ImageB, uv, params.ScaleMode == 2), uv, params.ScaleMode == 0);
    var a = sample_image(ImageA, uv) * params.ColorA;
    var b = sample_image(ImageB, at) * params.ColorB * f32(all(at == saturate(at)));
    a.a = saturate(a.a);
    b.a = saturate(b.a);

    let halves = select(vec2f(b.a, 0.0), saturate(2.0 * b.a - vec2f(0.0, 1.0)), params.NormalForUpperHalf != 0u);
    let color = mix(combined(a, vec4f(b.rgb, halves.x)), blend(a, b, 0), halves.y);
    return vec4f(color.rgb, saturate(combined_alpha(a, b, color.a)));
}
