use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Camera, Command, Lens};

use super::view::{look_through, mounted};
use crate::animation::time_or;
use crate::drawing::euler;
use crate::math::value_noise;

/// Circles the origin, with a hand-held wobble.
#[derive(Operator)]
#[op(stateful_if(damping))]
#[output(Output, "The command, as this camera sees it.")]
#[output(Reference, "The camera, for operators that need to know it.")]
pub struct OrbitCamera {
    /// What it looks at.
    command: Lazy<Command>,
    /// What it faces.
    camera_target_position: Vec3,
    /// The angle from the bottom of the picture to the top.
    #[input(name = "FOV", default = 45.0, range = 1.0..=179.0, unit = "degrees")]
    fov: f32,
    /// The radius of its orbit.
    #[input(default = 3.0)]
    distance_to_target: f32,
    /// Orbits in a bar.
    #[input(default = 0.05)]
    spin_rate: f32,
    /// Moves it along its orbit.
    #[input(range = -360.0..=360.0, unit = "degrees")]
    spin_offset: f32,
    /// Its height above the horizon (X), and how far that wanders (Y).
    #[input(default = Vec2::new(30.0, 5.0), range = -89.0..=89.0, unit = "degrees")]
    orbit_angle_and_wobble: Vec2,
    /// Its roll (X), and how far that wanders (Y).
    #[input(default = Vec2::new(0.0, 5.0), unit = "degrees")]
    aim_roll_angle_and_wobble: Vec2,
    /// The pitch of its aim (X), and how far that wanders (Y).
    #[input(unit = "degrees")]
    aim_pitch_angle_and_wobble: Vec2,
    /// The yaw of its aim (X), and how far that wanders (Y).
    #[input(unit = "degrees")]
    aim_yaw_angle_and_wobble: Vec2,
    /// An angle along its orbit (X), and how far that wanders (Y).
    #[input(unit = "degrees")]
    spin_angle_and_wobble: Vec2,
    /// How quickly the angles wander.
    #[input(default = 0.2)]
    wobble_speed: f32,
    /// The layers of noise in the wobble.
    #[input(default = 2)]
    wobble_complexity: i32,
    /// From following at once to never moving.
    #[input(range = 0.0..=1.0)]
    damping: f32,
    /// Picks the wobble, and where the orbit starts.
    seed: i32,
    /// The nearest and the farthest distance that is drawn.
    #[input(default = Vec2::new(0.01, 1000.0))]
    near_far_clip: Vec2,
    /// Added to the yaw (X) and pitch (Y) of its aim, which Z then turns.
    #[input(unit = "degrees")]
    rotation_offset: Vec3,
    /// Moves it sideways, up and back from its orbit.
    position_offset: Vec3,
    /// Width over height. At 0 or below it follows the picture.
    aspect_ratio: f32,
    /// Which way is up.
    #[input(default = Vec3::new(0.0, 1.0, 0.0))]
    up: Vec3,
    /// Takes the place of the time while it is wired or keyframed.
    #[input(unit = "bars")]
    override_time: Option<f32>,
}

impl Eval for OrbitCamera {
    type Output = (Command, Arc<Camera>);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let time = time_or(self.override_time, cx);
        let wobble = |angle: Vec2, channel: i32| {
            let seed = self.seed.wrapping_add(123 * channel);
            angle.x
                + angle.y
                    * (2.0
                        * value_noise(
                            time as f32 * self.wobble_speed,
                            1.0,
                            self.wobble_complexity,
                            seed,
                        )
                        - 1.0)
        };
        let orbits =
            (time * f64::from(self.spin_rate)).fract() as f32 + value_noise(0.0, 1.0, 6, self.seed);
        let yaw = 360.0 * orbits + self.spin_offset + wobble(self.spin_angle_and_wobble, 1);
        let orbit = euler(Vec3::new(-wobble(self.orbit_angle_and_wobble, 2), yaw, 0.0));
        let eye = orbit * Vec3::Z * self.distance_to_target;

        let aim_yaw = wobble(self.aim_yaw_angle_and_wobble, 3) + self.rotation_offset.x;
        let aim_pitch = wobble(self.aim_pitch_angle_and_wobble, 4) + self.rotation_offset.y;
        let forward = euler(Vec3::new(aim_pitch, aim_yaw, self.rotation_offset.z))
            * (self.camera_target_position - eye).normalize_or(Vec3::NEG_Z);
        let up =
            Quat::from_axis_angle(forward, wobble(self.aim_roll_angle_and_wobble, 5).to_radians())
                * self.up;

        let eye = eye + orbit * self.position_offset;
        let [eye, target] = self.damped([eye, eye + forward], cx);
        let lens = Lens::Perspective { fov_degrees: self.fov };
        look_through(
            cx,
            mounted(
                Camera::look_at(eye, target, up).view,
                lens,
                self.near_far_clip,
                self.aspect_ratio,
            ),
            self.command,
        )
    }
}

impl OrbitCamera {
    fn damped(&self, wanted: [Vec3; 2], cx: &mut Cx) -> [Vec3; 2] {
        if !cx.is_stateful() {
            return wanted;
        }
        let places = match cx.recall::<[Vec3; 2]>() {
            _ if self.damping <= 0.0 => wanted,
            Some((last, 0.0)) => *last,
            Some((last, _)) if last.iter().all(|place| place.is_finite()) => {
                [0, 1].map(|index| wanted[index].lerp(last[index], self.damping.min(1.0)))
            }
            _ => wanted,
        };
        cx.keep(places);
        places
    }
}
