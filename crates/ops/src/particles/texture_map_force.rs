use std::sync::Arc;

use glam::{Mat4, Vec2, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::Builtin;
use tiller_render::{Texture, shader};

use super::Force;
use crate::points::uniforms;

/// Pushes particles by a picture that is laid over the screen, and keeps them in view.
#[derive(Operator)]
#[output(Particles, "The force, for a ParticleSystem.")]
pub struct TextureMapForce {
    /// Red pushes right and green up, times alpha. Negative values push the other way.
    signed_normal_map: Texture,
    /// The velocity that a value of 1 adds in a frame.
    #[input(default = 1.0)]
    amount: f32,
    /// Multiplies that across and up.
    #[input(name = "AmountXY", default = Vec2::ONE)]
    amount_xy: Vec2,
    /// The largest share by which it differs from particle to particle.
    amount_variation: f32,
    /// Turns the push.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    twist: f32,
    /// The most that Twist differs.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    twist_variation: f32,
    /// How far a full push turns a particle about its Z in a frame.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    spin: f32,
    /// The most that Spin differs.
    #[input(range = -180.0..=180.0, unit = "degrees")]
    spin_variation: f32,
    /// Bends how the variations are spread.
    #[input(default = Vec2::splat(0.5), range = 0.0..=1.0)]
    variation_gain_and_bias: Vec2,
    /// How hard particles that leave the view are pushed back.
    #[input(default = 0.03)]
    view_confinement: f32,
    /// How hard they are pushed towards CenterDepth.
    #[input(default = 0.005)]
    depth_concentration: f32,
    /// The distance from the camera that they gather at.
    #[input(default = 3.0)]
    center_depth: f32,
    /// The colour that pushed particles take on.
    #[input(default = Vec4::ONE, range = 0.0..=1.0, color)]
    colorization: Vec4,
    /// The share of the way to that colour that a full push takes them in a frame.
    #[input(range = 0.0..=1.0)]
    colorize: f32,
}

impl Eval for TextureMapForce {
    type Output = Arc<Force>;

    fn eval(self, cx: &mut Cx) -> Result<Arc<Force>> {
        static BY_PICTURE: Builtin =
            shader!("texture_map_force.wgsl", "force.wgsl", "particle.wgsl");
        let space = cx.space();
        let object_to_camera = space.camera.view * space.transform;
        let camera_to_object = Some(object_to_camera.inverse()).filter(Mat4::is_finite);
        let inputs = uniforms!(self:
            amount, amount_xy, amount_variation, twist, twist_variation, spin, spin_variation, variation_gain_and_bias,
            view_confinement, depth_concentration, center_depth, colorization, colorize
        );
        let bindings = inputs
            .value("object_to_camera", object_to_camera)
            .value("camera_to_object", camera_to_object.unwrap_or(Mat4::ZERO))
            .value("camera_to_clip", space.camera.projection(space.aspect(cx.resolution())))
            .texture("picture", &self.signed_normal_map);
        Ok(Arc::new(Force { shader: &BY_PICTURE, bindings }))
    }
}
