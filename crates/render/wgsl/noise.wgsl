//! Smooth noise with features about one unit wide.

#import hash

/// Value noise in 0..1.
fn value_noise(p: vec2f) -> f32 {
    let cell = vec3i(vec2i(floor(p)), 0);
    let f = smoothstep(vec2f(0.0), vec2f(1.0), fract(p));
    let top = mix(hash_cell(cell).x, hash_cell(cell + vec3i(1, 0, 0)).x, f.x);
    let bottom = mix(hash_cell(cell + vec3i(0, 1, 0)).x, hash_cell(cell + vec3i(1, 1, 0)).x, f.x);
    return mix(top, bottom, f.y);
}

fn simplex_corner(cell: vec3f, offset: vec3f) -> vec4f {
    let slope = normalize(hash_cell(vec3i(cell)) - 0.499);
    let reach = max(0.5 - dot(offset, offset), 0.0);
    let cubed = reach * reach * reach;
    let rise = dot(slope, offset);
    return vec4f(cubed * (reach * slope - 8.0 * rise * offset), cubed * reach * rise);
}

/// Simplex noise in `w`, within -1..1, and its gradient in `xyz`.
fn simplex_with_gradient(p: vec3f) -> vec4f {
    let cell = floor(p + (p.x + p.y + p.z) / 3.0);
    let offset = p - cell + (cell.x + cell.y + cell.z) / 6.0;
    let order = vec3f(vec3<bool>(offset.x >= offset.y, offset.y >= offset.z, offset.z > offset.x));
    let first = min(order, 1.0 - order.zxy);
    let second = max(order, 1.0 - order.zxy);
    return 105.0 * (simplex_corner(cell, offset)
        + simplex_corner(cell + first, offset - first + 1.0 / 6.0)
        + simplex_corner(cell + second, offset - second + 1.0 / 3.0)
        + simplex_corner(cell + 1.0, offset - 0.5));
}

/// Simplex noise in -1..1.
fn simplex(p: vec3f) -> f32 {
    return simplex_with_gradient(p).w;
}

const NOISE_SHIFT_Y = vec3f(-19.1, 33.4, 47.2);
const NOISE_SHIFT_Z = vec3f(74.2, -124.5, 99.4);

/// Three independent simplex noises.
fn simplex_vector(p: vec3f) -> vec3f {
    return vec3f(simplex(p), simplex(p + NOISE_SHIFT_Y), simplex(p + NOISE_SHIFT_Z));
}

/// The curl of `simplex_vector`: a swirling flow with no sources or sinks.
fn curl_noise(p: vec3f) -> vec3f {
    let x = simplex_with_gradient(p);
    let y = simplex_with_gradient(p + NOISE_SHIFT_Y);
    let z = simplex_with_gradient(p + NOISE_SHIFT_Z);
    return vec3f(z.y - y.z, x.z - z.x, y.x - x.y);
}

/// Up to 16 octaves of simplex noise, each twice as fine and half as strong as the last, in -1..1.
fn fractal_noise(p: vec3f, octaves: i32) -> f32 {
    var sum = 0.0;
    var weight = 0.5;
    var q = p;
    for (var octave = 0; octave < min(octaves, 16); octave++) {
        sum += weight * simplex(q);
        weight *= 0.5;
        q = q * 2.0 + NOISE_SHIFT_Y;
    }
    return sum;
}
