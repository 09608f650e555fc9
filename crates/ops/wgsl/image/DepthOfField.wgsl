//! Blurs what is nearer or farther than the focus, by up to 20 pixels.
//! @output(TextureOut)

#import blend
#import image
#import lib/depth

struct Params {
    /// How quickly things blur away from the focus. @default(1) @range(0, 20)
    Amount: f32,
    /// The distance from the camera that is sharp. @default(5)
    FocusDistance: f32,
    /// More samples, up to 256, make a smoother blur. @default(32)
    MaxSamples: i32,
    /// The camera's clip planes. @default(0.01, 1000)
    NearFarRange: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The rendered picture.
@group(0) @binding(1) var TextureBuffer: texture_2d<f32>;
/// Its depth, from the same RenderTarget.
@group(0) @binding(2) var DepthBuffer: texture_2d<f32>;

const MAX_RADIUS = 20.0;
const PROBES = 8;

/// The radius in pixels over which a place is spread, negative in front of the focus.
fn confusion(uv: vec2f) -> f32 {
    let away = view_distance(depth_at(DepthBuffer, uv), params.NearFarRange);
    return MAX_RADIUS * clamp(abs(params.Amount) * (0.5 / max(params.FocusDistance, 1e-6) - 0.5 / away), -1.0, 1.0);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let own = confusion(uv);
    // The samples are spent on the smallest disc that holds this pixel's blur and any foreground that spills onto it.
    var reach = abs(own);
    for (var probe = 0; probe < PROBES; probe++) {
        reach = max(reach, -confusion(uv + MAX_RADIUS * disc_point(probe, PROBES, 0.0) / resolution));
    }
    let sharp = sample_level(TextureBuffer, uv, 0.0);
    if reach < 0.25 {
        return sharp;
    }

    // A small disc has fewer pixels than samples.
    let count = clamp(params.MaxSamples, 1, min(256, 4 + i32(3.0 * reach * reach)));
    var mean = premultiply(sharp);
    for (var index = 0; index < count; index++) {
        let offset = reach * disc_point(index, count, 0.0);
        let at = uv + offset / resolution;
        let other = confusion(at);
        // What lies behind must not spread over something sharper.
        let radius = select(abs(other), min(abs(other), 2.0 * abs(own)), other > own);
        let share = saturate(radius - length(offset) + 0.5) / f32(index + 2);
        mean = mix(mean, premultiply(sample_level(TextureBuffer, at, 0.0)), share);
    }
    return straighten(mean);
}
