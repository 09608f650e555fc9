// Lines of a start, an end and a separator each, newest first. F2 holds the index of the point that an end follows.

#import hash
#import kernel
#import ramp

struct Params {
    /// How many lines to add.
    added: u32,
    /// How many points `history` has.
    remembered: u32,
    steps: u32,
    test_index: i32,
    cell_size: f32,
    scatter_look_up: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> points: array<Point>;
@group(0) @binding(2) var<storage, read> history: array<Point>;
@group(0) @binding(3) var colors: texture_2d<f32>;

const NOBODY = 1u << 24u;
/// The most points that are tried as a line's end.
const CANDIDATES = 4096u;

fn neighbour(start: u32, seed: u32) -> u32 {
    let count = arrayLength(&points);
    let stride = max(count / CANDIDATES, 1u);
    let first = hash_u32(seed) % count;
    var best = NOBODY;
    var best_score = 2.0;
    for (var tried = 0u; tried < min(count, CANDIDATES); tried++) {
        let other = (first + tried * stride) % count;
        let reach = distance(points[other].position, points[start].position) / params.cell_size;
        let score = mix(reach, hash_index(other, seed), saturate(params.scatter_look_up));
        if reach > 0.0 && reach < 1.0 && score < best_score && !is_separator(points[other]) {
            best = other;
            best_score = score;
        }
    }
    return best;
}

/// The index of the point that this end of a line follows.
fn followed(index: u32) -> u32 {
    if index / 3u >= params.added {
        let earlier = index - 3u * params.added;
        return select(NOBODY, u32(history[earlier].f2), earlier < params.remembered);
    }
    let seed = hash_u32(index / 3u + hash_u32(params.steps));
    let start = select(seed, u32(params.test_index), params.test_index >= 0) % arrayLength(&points);
    if index % 3u == 0u {
        return start;
    }
    return neighbour(start, seed);
}

fn make_point(index: u32) -> Point {
    var end = separator();
    end.f2 = f32(NOBODY);
    if index % 3u == 2u {
        return end;
    }
    let source = followed(index);
    if source < arrayLength(&points) && !is_separator(points[source]) {
        end = point_at(points[source].position);
        end.color = sample_gradient(colors, f32(index / 3u + 1u) / f32(arrayLength(&result) / 3u));
        end.f1 = f32(index % 3u);
        end.f2 = f32(source);
    }
    return end;
}
