//! Where a command's content is, and the camera that frames it.

use glam::{Mat3, Mat4, Vec2, Vec3};

use crate::{Bounds, Camera, Extent, Gpu, Lens, Placed, RenderError};

/// The share of the picture that framed content fills.
const FILL: f32 = 0.88;

impl Placed<'_> {
    /// The box around the draw in object space, unless it is unbounded. Waits for the GPU if it is drawn at points.
    pub fn object_bounds(&self, gpu: &Gpu) -> Result<Option<Bounds>, RenderError> {
        Ok(match &self.draw.extent {
            Extent::Unbounded => None,
            Extent::Within(bounds) | Extent::Near(bounds) => Some(*bounds),
            Extent::AtPoints(points, radius) => {
                let points = points.read(gpu, 0..points.count())?.wait()?;
                Bounds::around(points.iter().filter(|point| !point.is_separator()).flat_map(
                    |point| {
                        let reach = point.scale.abs().max_element() * radius;
                        [point.position - reach, point.position + reach]
                    },
                ))
            }
        })
    }
}

impl Camera {
    /// This camera, moved so that `points` fill a picture whose width over height is `aspect`.
    ///
    /// It keeps its lens and its direction, unless it would see the points edge-on.
    pub fn framing(&self, points: &[Vec3], aspect: f32) -> Option<Self> {
        let seen_by = |turn: Mat3| Bounds::around(points.iter().map(|point| turn * *point));
        let mut turn =
            Some(Mat3::from_mat4(self.view)).filter(Mat3::is_finite).unwrap_or(Mat3::IDENTITY);
        let size = seen_by(turn)?.size();
        if size.x.min(size.y) < 1e-3 * size.z {
            turn = Mat3::from_rotation_x(0.5) * Mat3::from_rotation_y(-0.6) * turn;
        }
        let bounds = seen_by(turn)?;
        let (center, half) = (bounds.center(), bounds.size() / 2.0);
        let radius = Some(half.length()).filter(|radius| radius.is_normal())?;
        let (lens, distance) = match self.lens {
            Lens::Perspective { fov_degrees } => {
                let fov_degrees = fov_degrees.clamp(1.0, 150.0);
                let slope = Vec2::new(aspect, 1.0) * (fov_degrees.to_radians() / 2.0).tan() * FILL;
                let offsets = points
                    .iter()
                    .map(|point| turn * *point - center)
                    .filter(|offset| offset.is_finite());
                let needed = offsets
                    .map(|offset| offset.z + (offset.truncate().abs() / slope).max_element());
                (Lens::Perspective { fov_degrees }, needed.fold(half.z + radius / 10.0, f32::max))
            }
            Lens::Orthographic { .. } => (
                Lens::Orthographic { size: Vec2::splat(2.0 * half.y.max(half.x / aspect) / FILL) },
                2.0 * radius,
            ),
        };
        Some(Self {
            view: Mat4::from_translation(-center - Vec3::Z * distance) * Mat4::from_mat3(turn),
            lens,
            near: (distance - half.z) / 4.0,
            far: (distance + radius) * 1000.0,
            aspect: None,
            shift: Vec2::ZERO,
        })
    }
}
