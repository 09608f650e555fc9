//! Rotations as unit quaternions in `xyzw` order. Angles are radians.

#import math

const QUAT_IDENTITY = vec4f(0.0, 0.0, 0.0, 1.0);

/// No rotation if `axis` is zero.
fn quat_from_axis_angle(axis: vec3f, angle: f32) -> vec4f {
    let turn = vec4f(normalize_or(axis, vec3f()) * sin(angle / 2.0), cos(angle / 2.0));
    return select(turn, QUAT_IDENTITY, all(axis == vec3f()));
}

/// Turns about Z first, then X, then Y.
fn quat_from_euler(angles: vec3f) -> vec4f {
    let s = sin(angles / 2.0);
    let c = cos(angles / 2.0);
    return quat_mul(vec4f(0.0, s.y, 0.0, c.y), quat_mul(vec4f(s.x, 0.0, 0.0, c.x), vec4f(0.0, 0.0, s.z, c.z)));
}

/// The rotation that takes the axes to the orthonormal, right-handed `x`, `y` and `z`.
fn quat_from_axes(x: vec3f, y: vec3f, z: vec3f) -> vec4f {
    // All four are multiples of the result; the largest is the most accurate.
    let by_x = vec4f(1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y);
    let by_y = vec4f(x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z);
    let by_z = vec4f(z.x + x.z, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x);
    let by_w = vec4f(y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z);
    return normalize(select(select(by_z, by_w, x.x + y.y > 0.0), select(by_y, by_x, x.x > y.y), z.z < 0.0));
}

/// Points +Z along `forward`, with +Y as near to `up` as it can be.
fn quat_look_at(forward: vec3f, up: vec3f) -> vec4f {
    let z = normalize_or(forward, vec3f(0.0, 0.0, 1.0));
    let any_side = normalize_or(cross(vec3f(0.0, 1.0, 0.0), z), vec3f(1.0, 0.0, 0.0));
    let x = normalize_or(cross(up, z), any_side);
    return quat_from_axes(x, cross(z, x), z);
}

/// `b` first, then `a`.
fn quat_mul(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

fn quat_inverse(q: vec4f) -> vec4f {
    return vec4f(-q.xyz, q.w);
}

fn quat_rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

/// Turns from `a` to `b` the short way, at a constant rate.
fn quat_slerp(a: vec4f, b: vec4f, t: f32) -> vec4f {
    let cosine = dot(a, b);
    let angle = max(acos(min(abs(cosine), 1.0)), 1e-2);
    return normalize(a * sin((1.0 - t) * angle) + select(b, -b, cosine < 0.0) * sin(t * angle));
}
