//! Scrolling blocks and bars like a stream of data, made by splitting the picture again and again.
//! @output(TextureOutput) @resolution @mips(GenerateMipmaps = false)

#import hash
#import lib/backdrop
#import time

struct Params {
    /// The colour of gaps and dark blocks. @color @default(0, 0, 0, 1)
    Background: vec4f,
    /// The colour of bright blocks. @color
    Foreground: vec4f,
    /// How much Image shows in place of the pattern.
    MixOriginal: f32,
    /// At 0 blocks take any shade between the two colours, at 1 only those two. @default(0.75) @range(0, 1)
    Contrast: f32,
    /// The share of bright blocks. @default(0.5) @range(0, 1)
    ForgroundRatio: f32,
    /// The colour of a few blocks. @color @default(1, 0, 0, 1)
    Highlight: vec4f,
    /// The share of blocks that have it. @default(0.01)
    HighlightProbability: f32,
    /// Picks other blocks to highlight.
    HighlightSeed: f32,
    /// How often a block may split, up to 12 times. @default(7)
    Iterations: f32,
    /// The columns and the rows that a split makes. @default(4, 3)
    Splits: vec2f,
    /// The chance of splitting into columns, and into rows. The whole picture always does both. @default(0, 0.276667)
    SplitProbability: vec2f,
    /// The fastest that a block's contents move across and down, in blocks a bar. @default(0, -0.233333)
    ScrollSpeed: vec2f,
    /// The chance that they move. @default(0, 0.5)
    ScrollProbability: vec2f,
    /// The gaps between columns and between rows, in tenths of the picture. @default(0.02, 0.0233333)
    Padding: vec2f,
    /// Picks another pattern.
    Seed: f32,
}

@group(0) @binding(0) var<uniform> params: Params;

const MAX_SPLITS = 12;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    var within = uv;
    var size = vec2f(1.0);
    var block = hash11(params.Seed);
    for (var depth = 0; depth < min(i32(params.Iterations), MAX_SPLITS); depth++) {
        let luck = hash33(vec3f(block, f32(depth), 0.0));
        let splits = (luck.xy < params.SplitProbability) | vec2(depth == 0);
        let parts = select(vec2f(1.0), max(params.Splits, vec2f(1.0)), splits);
        let scrolls = splits & (hash22(luck.xy) < params.ScrollProbability);
        let moved = within - select(vec2f(), params.ScrollSpeed * (0.25 + 0.75 * luck.z) * time.bars, scrolls);
        within = fract(moved * parts);
        size /= parts;
        block = hash13(vec3f(floor(moved * parts), block));
    }

    let luck = hash33(vec3f(block, 0.0, 1.0));
    let shade = mix(luck.x, f32(luck.y < params.ForgroundRatio), params.Contrast);
    let is_highlighted = hash12(vec2f(block, params.HighlightSeed)) < params.HighlightProbability;
    let fill = select(mix(params.Background, params.Foreground, shade), params.Highlight, is_highlighted);
    let inside = saturate((min(within, 1.0 - within) * size - params.Padding / 20.0) * resolution + 0.5);
    return mix(mix(params.Background, fill, inside.x * inside.y), backdrop(uv), params.MixOriginal * f32(has_Image));
}
