//! Cameras.

use glam::camera::rh::proj::directx;
use glam::{Mat4, Vec2, Vec3};

/// How a camera projects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Far things are smaller.
    Perspective {
        /// The vertical field of view.
        fov_degrees: f32,
    },
    /// Size does not change with distance.
    Orthographic {
        /// What the view spans, in world units. The width is multiplied by the aspect ratio.
        size: Vec2,
    },
}

/// A point of view. It looks along its own -Z, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// From world space to the camera's.
    pub view: Mat4,
    /// The projection.
    pub lens: Lens,
    /// The distance of the near clip plane.
    pub near: f32,
    /// The distance of the far clip plane.
    pub far: f32,
    /// Width over height. `None` follows the picture.
    pub aspect: Option<f32>,
    /// Moves the picture without turning the camera, in halves of its width and height.
    pub shift: Vec2,
}

impl Default for Camera {
    /// On the +Z axis, where the plane z = 0 spans y = -1..1.
    fn default() -> Self {
        Self {
            view: Mat4::from_translation(Vec3::NEG_Z * Self::DEFAULT_DISTANCE),
            lens: Lens::Perspective { fov_degrees: 45.0 },
            near: 0.01,
            far: 1000.0,
            aspect: None,
            shift: Vec2::ZERO,
        }
    }
}

impl Camera {
    /// How far the default camera is from the origin.
    pub const DEFAULT_DISTANCE: f32 = 1.0 + std::f32::consts::SQRT_2;

    /// The default lens at `eye`, facing `target`. An `up` along the line of sight is replaced by one across it.
    pub fn look_at(eye: Vec3, target: Vec3, up: Vec3) -> Self {
        let forward = (target - eye).normalize_or(Vec3::NEG_Z);
        let across = [up.normalize_or_zero(), Vec3::Y]
            .into_iter()
            .find(|up| up.cross(forward).length_squared() > 1e-10);
        let up = across.unwrap_or(Vec3::Z * forward.y.signum());
        Self { view: glam::camera::rh::view::look_to_mat4(eye, forward, up), ..Self::default() }
    }

    /// Where it is.
    pub fn position(&self) -> Vec3 {
        self.view.inverse().w_axis.truncate()
    }

    /// The way it looks.
    pub fn direction(&self) -> Vec3 {
        -self.view.inverse().z_axis.truncate().normalize_or_zero()
    }

    /// From the camera's space to clip space (depth 0..1), for a picture whose width over height is `aspect`.
    pub fn projection(&self, aspect: f32) -> Mat4 {
        let aspect = self.aspect.unwrap_or(aspect);
        let projection = match self.lens {
            Lens::Perspective { fov_degrees } => directx::perspective(
                fov_degrees.clamp(0.001, 179.9).to_radians(),
                aspect,
                self.near.max(1e-9),
                self.far,
            ),
            Lens::Orthographic { size } => {
                let half = size * Vec2::new(aspect, 1.0) / 2.0;
                directx::orthographic(-half.x, half.x, -half.y, half.y, self.near, self.far)
            }
        };
        Mat4::from_translation(self.shift.extend(0.0)) * projection
    }
}
