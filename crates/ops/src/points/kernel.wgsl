// Fills a list with what the importing file's `fn make_point(index: u32) -> Point` gives.

#import point

@group(1) @binding(0) var<storage, read_write> result: array<Point>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&result) {
        result[id.x] = make_point(id.x);
    }
}
