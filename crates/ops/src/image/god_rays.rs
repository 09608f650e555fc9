use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Camera, Texture, shader};

use super::blur::Blur;
use super::passes::{Lighting, blur, halved};

static MARCH: Builtin = shader!("god_rays.wgsl", "../../wgsl/lib/depth.wgsl");

const MAX_SAMPLES: i32 = 256;

/// Adds shafts of light from a point in a rendered scene, with the shadows of whatever stands in front of it.
#[derive(Operator)]
#[output(TextureOutput, "The picture with its rays.")]
pub struct GodRays {
    /// The rendered picture.
    image: Texture,
    /// Its depth, from the same RenderTarget.
    depth_buffer: Texture,
    /// The Reference of the camera that it was rendered with. Without one, the default camera.
    camera_reference: Option<Arc<Camera>>,
    /// Where the light is in the world. Behind the camera it makes no rays.
    light_position: Vec3,
    /// Multiplies the rays.
    #[input(default = Vec4::ONE, color, range = 0.0..=1.0)]
    ray_color: Vec4,
    /// Multiplies the picture.
    #[input(default = Vec4::ONE, color, range = 0.0..=1.0)]
    original_color: Vec4,
    /// Steps from each pixel towards the light, up to 256.
    #[input(default = 50, range = 1.0..=128.0)]
    samples: i32,
    /// The brightness of the halo around the light.
    #[input(default = 1.0, range = 0.0..=20.0)]
    center_intensity: f32,
    /// The brightness of the rays.
    #[input(default = 0.5, range = 0.0..=100.0)]
    ray_intensity: f32,
    /// How quickly they fade away from the light.
    #[input(default = 1.0, range = -3.0..=3.0)]
    decay: f32,
    /// Lets things this much behind the light cast shadows too.
    #[input(range = -2.0..=2.0)]
    shift_depth: f32,
    /// The share of the way to the light in which shadows are looked for.
    #[input(default = 1.0, range = -10.0..=10.0)]
    size: f32,
    /// How much of that way is skipped first.
    #[input(range = -30.0..=30.0, unit = "percent")]
    offset: f32,
    /// The higher this is, the finer the blur of the rays.
    #[input(default = 10, range = 1.0..=128.0)]
    blur_samples: i32,
    /// The reach of that blur, in tenths of the picture's height.
    #[input(default = 0.1, range = -3.0..=3.0)]
    blur_size: f32,
    /// Is added to the rays twice. Below 0 it removes the haze between them.
    blur_offset: f32,
}

impl Eval for GodRays {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let (gpu, size) = (cx.gpu()?, halved(self.image.size(), 1));
        let camera = self.camera_reference.as_deref().copied().unwrap_or_default();
        let (lens, seen) = (
            camera.projection(self.image.aspect()),
            camera.view.transform_point3(self.light_position),
        );
        let shadow_limit = Vec3::NEG_Z * (self.shift_depth - seen.z).max(camera.near);
        let in_front = f32::from(seen.z < 0.0);
        let bindings = Bindings::new()
            .texture("depth", &self.depth_buffer)
            .value("light", lens.project_point3(seen).truncate() * Vec2::new(0.5, -0.5) + 0.5)
            .value("light_depth", lens.project_point3(shadow_limit).z.min(1.0))
            .value("samples", self.samples.clamp(1, MAX_SAMPLES))
            .value("halo", self.center_intensity * in_front)
            .value("rays", self.ray_intensity * in_front)
            .value("decay", self.decay)
            .value("start", self.offset / 100.0)
            .value("span", self.size);
        let rays = MARCH.image(gpu, size, &bindings)?;
        let blur = Blur {
            samples: self.blur_samples as f32,
            offset: self.blur_offset,
            ..blur(rays, 10.0 * self.blur_size)
        };
        let light = blur.render(gpu, size)?;
        let lighting = Lighting {
            image_color: self.original_color,
            light_color: self.ray_color,
            ..Lighting::additive(&self.image, &light)
        };
        Ok(lighting.render(gpu)?)
    }
}
