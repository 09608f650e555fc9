//! Splits colours towards the edges, as a cheap lens does. It magnifies the picture by a nineteenth.
//! @output(TextureOutput)

#import image

struct Params {
    /// How far red and blue part, as a share of the distance from the centre. @default(5) @range(0.1, 20) @unit(percent)
    Size: f32,
    /// At 0 the colours stay together. @default(1) @range(-2, 2)
    Strength: f32,
    /// More samples, up to 64, make smoother fringes. @default(3) @range(3, 60)
    SampleCount: i32,
    /// Above 0 the picture bulges, and below 0 it is pinched. @default(-0.1) @range(-2, 1)
    Distort: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture behind the lens.
@group(0) @binding(1) var Image: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = 0.95 * (uv - 0.5) * (1.0 + params.Distort * dot(uv - 0.5, uv - 0.5));
    let count = clamp(params.SampleCount, 3, 64);
    var sum = vec3f();
    var total = vec3f();
    for (var index = 0; index < count; index++) {
        // From red at -1 to blue at 1.
        let hue = 2.0 * f32(index) / f32(count - 1) - 1.0;
        let weights = saturate(vec3f(-hue, 1.0 - abs(hue), hue));
        sum += weights * sample_level(Image, 0.5 + p * (1.0 + hue * params.Size / 100.0), 0.0).rgb;
        total += weights;
    }
    let plain = sample_image(Image, 0.5 + p);
    return vec4f(mix(plain.rgb, sum / total, params.Strength), plain.a);
}
