#import marks

struct Lines {
    /// In viewport heights.
    width: f32,
    width_factor: i32,
    shrink_with_distance: f32,
    transition_progress: f32,
    uv_scale: f32,
    uv_scale_fx: i32,
    fade_out_too_long: f32,
}

@group(0) @binding(0) var<uniform> lines: Lines;

/// A corner that is sharper than this cosine of half its turn is left open, since its mitre would be a spike.
const SHARPEST_MITRE = 0.3;

fn in_clip(point: Point) -> vec4f {
    return view.object_to_clip * vec4f(point.position, 1.0);
}

/// Moves `end` along its segment until it is in front of the near plane.
fn clipped(end: vec4f, other: vec4f) -> vec4f {
    return select(end, mix(end, other, end.z / (end.z - other.z)), end.z < 0.0);
}

/// The unit vector from `a` to `b` on screen, or zero.
fn heading(a: vec4f, b: vec4f) -> vec2f {
    return normalize_or(vec3f((b.xy / b.w - a.xy / a.w) * view.size, 0.0), vec3f()).xy;
}

/// From the middle of a line of half width 1 to its left edge, where it turns from one heading to another.
fn mitre(own: vec2f, next: vec2f) -> vec2f {
    let between = normalize_or(vec3f(own + next, 0.0), vec3f()).xy;
    let cosine = dot(between, own);
    let along = select(own, between / cosine, cosine > SHARPEST_MITRE);
    return vec2f(-along.y, along.x);
}

/// The point that follows `index` in this direction. A line that ends where it began goes on round.
fn neighbour(index: u32, direction: i32) -> i32 {
    let last = i32(arrayLength(&points)) - 1;
    let end = last - i32(is_separator(points[last]));
    let next = i32(index) + direction;
    let is_closed = end > 1 && distance(points[0].position, points[end].position) < 1e-5;
    return select(clamp(next, 0, last), (next + end) % max(end, 1), is_closed && (next < 0 || next > end));
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Corner {
    let corner = corner_uv(vertex);
    let index = vertex / 6u + u32(corner.x);
    // Forwards at the segment's end, and backwards at its start.
    let outward = 2 * i32(corner.x) - 1;
    let point = points[index];
    let partner = points[i32(index) - outward];
    if is_separator(point) || is_separator(partner) || max(in_clip(point).z, in_clip(partner).z) < 0.0 {
        return HIDDEN;
    }
    let here = clipped(in_clip(point), in_clip(partner));
    let own = heading(clipped(in_clip(partner), in_clip(point)), here);
    let last = arrayLength(&points) - 1u;
    let beyond = points[neighbour(index, outward)];
    // On a GPU one place can project to two that differ by rounding, which would give a heading at random.
    let joins = !is_separator(beyond) && any(beyond.position != point.position) && in_clip(point).z >= 0.0;
    let next = select(vec2f(), heading(here, clipped(in_clip(beyond), here)), joins);
    let side = mitre(own, next) * f32(outward) * corner_offset(vertex).y;

    let shrink = mix(1.0, 1.0 / here.w, lines.shrink_with_distance);
    let pixels = abs(lines.width * point.scale.x * point_factor(point, lines.width_factor) * shrink) * view.size.y;
    // A line that is thinner than a pixel is drawn fainter instead, so that it does not break up.
    var alpha = point.color.a * min(pixels, 1.0);
    if lines.fade_out_too_long > 0.0 {
        alpha *= saturate(2.0 - 2.0 * distance(point.position, partner.position) / lines.fade_out_too_long);
    }
    let u = select(point_factor(point, lines.uv_scale_fx), f32(index) / f32(last), lines.uv_scale_fx == 0);
    return Corner(
        vec4f(here.xy + side * max(pixels, 1.0) / view.size * here.w, here.zw),
        vec2f(u * lines.uv_scale + lines.transition_progress, corner.y),
        vec4f(point.color.rgb, alpha),
        in_world(point.position),
    );
}

@fragment
fn fill(at: Corner) -> @location(0) vec4f {
    return painted(at, 1.0);
}
