#import point

struct Params {
    /// @default(5)
    Count: i32,
    /// @default(1, 2)
    Scale: vec2f,
    /// @enum(Near, Far, Both = 5) @default(Far)
    Mode: i32,
}
@group(0) @binding(0) var<uniform> params: Params;
/// @count(max(1, (Count + 2) * Scale.x / 3 - min(Count, 4)))
@group(0) @binding(1) var<storage, read_write> Output: array<Point>;
/// @gradient @default(0 #000000, 1 #ffffff)
@group(0) @binding(2) var Colors: texture_2d<f32>;
/// @curve @default(0 0, 1 1)
@group(0) @binding(3) var Ease: texture_2d<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    Output[id.x] = point_at(textureLoad(Colors, id.xy, 0).xyz * textureLoad(Ease, id.xy, 0).x * params.Scale.x);
}
