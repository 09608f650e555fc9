//! Transforms as TiXL's inputs describe them.

use glam::{EulerRot, Mat4, Quat, Vec3};

/// The rotation that turns about Z first, then X, then Y.
pub fn euler(degrees: Vec3) -> Quat {
    let Vec3 { x, y, z } = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

/// Scales and then turns, both about `pivot`, and then moves.
pub fn placement(translation: Vec3, degrees: Vec3, scale: Vec3, pivot: Vec3) -> Mat4 {
    Mat4::from_scale_rotation_translation(scale, euler(degrees), translation + pivot)
        * Mat4::from_translation(-pivot)
}
