// Moves a point through a field. The importing file gives `fn displacement(position: vec3f, index: u32) -> vec3f`.

#import point

/// The point moved, and turned as the field bends its X and Y axes over the distance `reach`.
fn displaced(before: Point, index: u32, reach: f32) -> Point {
    var point = before;
    point.position += displacement(before.position, index);
    if reach == 0.0 {
        return point;
    }
    let old_x = quat_rotate(before.orientation, vec3f(1.0, 0.0, 0.0));
    let old_y = quat_rotate(before.orientation, vec3f(0.0, 1.0, 0.0));
    let along_x = before.position + abs(reach) * old_x;
    let along_y = before.position + abs(reach) * old_y;
    let x = along_x + displacement(along_x, index) - point.position;
    let y = along_y + displacement(along_y, index) - point.position;
    point.orientation = quat_look_at(cross(normalize_or(x, old_x), normalize_or(y, old_y)), y);
    return point;
}
