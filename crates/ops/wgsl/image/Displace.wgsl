//! Pushes an image's pixels about, steered by another image.
//! @wrap(WrapMode = MirrorOnce) @filter(TextureFiltering = MinPointMagLinearMipPoint) @mips(GenerateMips = false)

#import blend
#import color
#import image
#import lib/neighbours
#import lib/translucent

struct Params {
    /// How far pixels move, in proportion to what the map says.
    Displacement: f32,
    /// How far they move back regardless of its strength, in picture heights.
    DisplacementOffset: f32,
    /// Turns the direction. @range(-180, 180) @unit(degrees)
    Twist: f32,
    /// Darkens where the map is strong.
    Shade: f32,
    /// How far apart IntensityGradient compares the map. @default(1) @unit(pixels)
    SampleRadius: f32,
    /// Slides the map, in its own widths and heights. @range(-2, 2)
    DisplaceMapOffset: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The picture to distort.
@group(0) @binding(1) var Image: texture_2d<f32>;
/// Says which way and how far.
@group(0) @binding(2) var DisplaceMap: texture_2d<f32>;
/// What counts in the map: the slope of its grey, its grey, or red and green as a direction around 0.5 or around 0.
/// @enum(IntensityGradient, Intensity, NormalMap, SignedNormalMap)
override DisplaceMode: i32;
/// Averages four samples in each pixel.
override RGSS_4xAA: bool;

fn push(at: vec2f) -> vec2f {
    switch DisplaceMode {
        case 1: { return vec2f(0.0, grey(sample_level(DisplaceMap, at, 0.0).rgb)) / 100.0; }
        case 2: { return (sample_level(DisplaceMap, at, 0.0).rg - 0.5) / 100.0; }
        case 3: { return sample_level(DisplaceMap, at, 0.0).rg / 100.0; }
        default: { return slope(DisplaceMap, at, params.SampleRadius, vec3f(1.0 / 3.0)); }
    }
}

fn displaced(uv: vec2f) -> vec4f {
    let rise = push(uv + params.DisplaceMapOffset);
    let color = sample_color(Image, uv + displacement(rise, params.Displacement, params.DisplacementOffset, params.Twist));
    return vec4f(color.rgb * max(1.0 - 100.0 * params.Shade * length(rise), 0.0), color.a);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    if !RGSS_4xAA {
        return displaced(uv);
    }
    let first = vec2f(0.125, 0.375) / resolution;
    let second = vec2f(0.375, -0.125) / resolution;
    let one_pair = cross_fade(displaced(uv + first), displaced(uv - first), 0.5);
    return cross_fade(one_pair, cross_fade(displaced(uv + second), displaced(uv - second), 0.5), 0.5);
}
