// Each point's index beside it, in digits of 3 by 5 blocks.

#import marks

@group(0) @binding(0) var<uniform> first: u32;

/// Three bits for each row, with the top left block highest.
const DIGITS = array(0x7b6fu, 0x2c97u, 0x73e7u, 0x73cfu, 0x5bc9u, 0x79cfu, 0x79efu, 0x7249u, 0x7befu, 0x7bcfu);

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) digit: u32) -> Corner {
    let index = first + vertex / 6u;
    var digits = 1u;
    for (var rest = index / 10u; rest > 0u; rest /= 10u) {
        digits++;
    }
    let point = points[index];
    let clip = view.object_to_clip * vec4f(point.position, 1.0);
    if digit >= digits || is_separator(point) || clip.z < 0.0 {
        return HIDDEN;
    }
    var value = index;
    for (var later = digit + 1u; later < digits; later++) {
        value /= 10u;
    }
    let block = max(round(view.size.y / 450.0), 1.0);
    let on_digit = corner_uv(vertex) * vec2f(3.0, 5.0);
    let anchor = round((clip.xy / clip.w + 1.0) / 2.0 * view.size);
    let pixel = anchor + block * vec2f(2.0 + 4.0 * f32(digit) + on_digit.x, -2.0 - on_digit.y);
    // The ten digits lie side by side in uv, each 4 wide.
    let uv = on_digit + vec2f(4.0 * f32(value % 10u), 0.0);
    return Corner(vec4f(2.0 * pixel / view.size - 1.0, clip.z / clip.w, 1.0), uv, vec4f(1.0), in_world(point.position));
}

@fragment
fn fill(at: Corner) -> @location(0) vec4f {
    let cell = vec2u(at.uv);
    let bit = 14u - 3u * min(cell.y, 4u) - min(cell.x % 4u, 2u);
    return painted(at, f32((DIGITS[cell.x / 4u] >> bit) & 1u));
}
