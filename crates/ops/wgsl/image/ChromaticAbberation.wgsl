//! Splits colours towards the edges, as a cheap lens does. It magnifies the picture by a nineteenth.
//! @output(TextureOutput)

#import blend
#import image

struct Params {
    /// How far red and blue are smeared, as a share of the distance from the centre. @default(5) @range(0.1, 20) @unit(percent)
    Size: f32,
    /// At 0 the colours stay together. @default(1) @range(-2, 2)
    Strength: f32,
    /// More samples, up to 64, make smoother fringes. @default(3) @range(3, 64)
    SampleCount: i32,
    /// Above 0 the picture bulges, and below 0 it is pinched. @default(-0.1) @range(-2, 1)
    Distort: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture behind the lens.
@group(0) @binding(1) var Image: texture_2d<f32>;

fn covered(uv: vec2f) -> vec4f {
    return sample_level(image_premultiplied, uv, 0.0);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = 0.95 * (uv - 0.5) * (1.0 + params.Distort * dot(uv - 0.5, uv - 0.5));
    let count = clamp(params.SampleCount, 3, 64);
    // Red and its alpha, then blue and its alpha.
    var fringes = vec4f();
    for (var index = 0; index < count; index++) {
        let smear = p * (f32(index) + 0.5) / f32(count) * params.Size / 100.0;
        fringes += vec4f(covered(0.5 + p - smear).ra, covered(0.5 + p + smear).ba);
    }
    let plain = sample_image(image_premultiplied, 0.5 + p);
    let parted = mix(plain.raba, fringes / f32(count), params.Strength);
    // Fringes bring their alpha along, so that they also show on transparency.
    return straighten(vec4f(parted.x, plain.g, parted.z, saturate(max(plain.a, max(parted.y, parted.w)))));
}
