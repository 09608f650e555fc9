//! The element of a point buffer.

#import math
#import quaternion

struct Point {
    position: vec3f,
    f1: f32,
    orientation: vec4f,
    color: vec4f,
    scale: vec3f,
    f2: f32,
}

/// A white, unrotated point whose scale, `f1` and `f2` are 1.
fn point_at(position: vec3f) -> Point {
    return Point(position, 1.0, QUAT_IDENTITY, vec4f(1.0), vec3f(1.0), 1.0);
}

/// A point that is not drawn and that breaks a line.
fn separator() -> Point {
    var point = point_at(vec3f());
    point.scale = vec3f(not_a_number());
    return point;
}

fn is_separator(point: Point) -> bool {
    return is_nan(point.scale.x);
}

/// 1, `f1` or `f2`, for an input that is `@enum(None, F1, F2)`.
fn point_factor(point: Point, choice: i32) -> f32 {
    return select(select(1.0, point.f1, choice == 1), point.f2, choice == 2);
}
