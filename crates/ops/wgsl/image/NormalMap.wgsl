//! Makes surface normals from a height map.
//! @resolution @format(OutputFormat = R16G16B16A16_Float) @wrap(TextureRepeat = MirrorOnce)

#import lib/neighbours
#import lib/shape

struct Params {
    /// How steep the slopes become. @default(1) @range(-1, 1)
    Impact: f32,
    /// How far apart heights are compared. @default(2) @unit(pixels)
    SampleRadius: f32,
    /// Turns the normals. At 180, bright is high. @default(180) @range(-180, 180) @unit(degrees)
    Twist: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// Its red is the height.
@group(0) @binding(1) var LightMap: texture_2d<f32>;
/// What is stored: the normal in 0 to 1 with y up; the normal in -1 to 1 with y down; the slope's angle in turns and
/// its steepness; or the first mode's red and green with the map's own blue and alpha.
/// @enum(Gray_ToNormalizedRGB, Gray_ToNormalizedRGBSigned, Gray_ToAngleAndMagnitude, Red_ToRG_KeepBA)
override Mode: i32;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let rise = slope(LightMap, uv, params.SampleRadius, vec3f(1.0, 0.0, 0.0));
    let lean = rotate2(rise * params.Impact, -radians(params.Twist));
    let packed = 0.5 + 0.5 * normalize(vec3f(lean * Y_UP, 1.0));
    switch Mode {
        case 1: { return vec4f(normalize(vec3f(lean, 1.0)), 1.0); }
        case 2: { return vec4f(fract(atan2(lean.x, nonzero(lean.y)) / TAU), length(lean), 0.0, 1.0); }
        case 3: { return vec4f(packed.rg, sample_image(LightMap, uv).ba); }
        default: { return vec4f(packed, 1.0); }
    }
}
