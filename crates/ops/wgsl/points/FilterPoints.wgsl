//! Picks some points out of a list. Past its end, picking starts over.

#import hash
#import point

struct Params {
    /// How many points to pick. @default(1) @range(1, 10000)
    Count: i32,
    /// The first one, counted from 0.
    StartIndex: i32,
    /// How far along the list each next one is. @default(1)
    Step: f32,
    /// Moves each pick along at random, by up to this share of the list. @range(0, 1)
    ScatterSelect: f32,
    /// Gives other random picks.
    Seed: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
/// The points to pick from.
@group(0) @binding(1) var<storage, read> Points: array<Point>;
/// The picked points. @count(Count)
@group(0) @binding(2) var<storage, read_write> Output: array<Point>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&Output) {
        return;
    }
    let total = f32(arrayLength(&Points));
    let scatter = params.ScatterSelect * total * hash_index(id.x, bitcast<u32>(params.Seed));
    let index = f32(params.StartIndex) + floor(f32(id.x) * params.Step + scatter);
    // The half keeps a division that is slightly off from landing on the wrong side of a whole number.
    Output[id.x] = Points[u32(clamp(modulo(index + 0.5, total), 0.0, total - 1.0))];
}
