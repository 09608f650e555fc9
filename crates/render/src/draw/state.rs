//! The settings that enclose a draw.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::{Camera, Material, Texture, limits};

/// A light that shines from one place: `color / (1 + (distance / range) ^ decay)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is, in world space.
    pub position: Vec3,
    /// Its colour times its intensity.
    pub color: Vec3,
    /// The distance at which it has halved.
    pub range: f32,
    /// How steeply it fades.
    pub decay: f32,
}

/// Mixes surfaces towards a colour by its alpha times `clamp(depth / distance) ^ bias`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// The colour; alpha is the strength.
    pub color: Vec4,
    /// The depth at which it is densest.
    pub distance: f32,
    /// The curve of its density.
    pub bias: f32,
}

/// The light that comes from all around.
#[derive(Clone, Debug, PartialEq)]
pub struct Environment {
    /// An equirectangular picture whose mip levels are blurred for growing roughness. `None` is the built-in studio.
    pub map: Option<Texture>,
    /// Multiplies the light.
    pub exposure: f32,
    /// Its rotation about +Y, in turns.
    pub turns: f32,
}

impl Default for Environment {
    fn default() -> Self {
        Self { map: None, exposure: 1.0, turns: 0.0 }
    }
}

/// A rectangle of a picture, with the origin top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The whole of a picture, in fractions of it.
    pub const UNIT: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// Width and height.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The part of this rectangle that `fractions` names.
    pub fn part(&self, fractions: Self) -> Self {
        Self {
            min: self.min + fractions.min * self.size(),
            max: self.min + fractions.max * self.size(),
        }
    }

    /// What lies in both; its size is not positive where they do not meet.
    pub fn intersection(&self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }
}

/// Where in the target a draw lands, in fractions of the target; as a [`Setting`], of the enclosing frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// What the camera's picture is stretched over.
    pub frame: Rect,
    /// What may be touched.
    pub clip: Rect,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { frame: Rect::UNIT, clip: Rect::UNIT }
    }
}

/// A change of the state for everything inside a [`crate::Command`].
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// Moves the content, inside any enclosing transform.
    Transform(Mat4),
    /// Replaces the camera.
    Camera(Camera),
    /// Multiplies the foreground colour.
    Tint(Vec4),
    /// Replaces the material.
    Material(Material),
    /// Adds a light; the innermost [`limits::LIGHTS`] shine.
    Light(Light),
    /// Replaces the fog.
    Fog(Fog),
    /// Replaces the surrounding light.
    Environment(Environment),
    /// Narrows the viewport.
    Viewport(Viewport),
}

/// The part of the state that a render target resets.
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    /// The point of view.
    pub camera: Camera,
    /// From object space to world space.
    pub transform: Mat4,
    /// The foreground colour, which multiplies what is drawn.
    pub tint: Vec4,
    /// Where draws land.
    pub viewport: Viewport,
}

impl Default for Space {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            transform: Mat4::IDENTITY,
            tint: Vec4::ONE,
            viewport: Viewport::default(),
        }
    }
}

impl Space {
    /// Width over height of the viewport's frame in a target of `size`.
    pub fn aspect(&self, size: glam::UVec2) -> f32 {
        let frame = self.viewport.frame.size() * size.as_vec2();
        frame.x / frame.y
    }

    /// From object space to clip space, in a target of `size`.
    pub fn object_to_clip(&self, size: glam::UVec2) -> Mat4 {
        self.camera.projection(self.aspect(size)) * self.camera.view * self.transform
    }
}

/// The part of the state that passes through a render target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shading {
    /// The innermost material, if any is set.
    pub material: Option<Material>,
    /// The innermost enclosing material of each name.
    pub named_materials: Arc<[Material]>,
    /// The point lights, outermost first.
    pub lights: Arc<[Light]>,
    /// The fog, if any is set.
    pub fog: Option<Fog>,
    /// The surrounding light.
    pub environment: Environment,
}

impl Shading {
    /// The enclosing material called `name`, or else the innermost one.
    pub fn material(&self, name: &str) -> Option<&Material> {
        self.named_materials
            .iter()
            .find(|material| material.name == name)
            .or(self.material.as_ref())
    }
}

/// Everything that the enclosing settings say about a draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawState {
    /// Camera, transform, tint and viewport.
    pub space: Space,
    /// Materials, lights, fog and environment.
    pub shading: Shading,
}

impl DrawState {
    /// Enters `setting`.
    pub fn apply(&mut self, setting: &Setting) {
        let Self { space, shading } = self;
        match setting {
            Setting::Transform(transform) => space.transform *= *transform,
            Setting::Camera(camera) => space.camera = *camera,
            Setting::Tint(tint) => space.tint *= *tint,
            Setting::Viewport(inner) => {
                let Viewport { frame, clip } = space.viewport;
                space.viewport = Viewport {
                    frame: frame.part(inner.frame),
                    clip: frame.part(inner.clip).intersection(clip),
                };
            }
            Setting::Material(material) => {
                if !material.name.is_empty() {
                    let others =
                        shading.named_materials.iter().filter(|other| other.name != material.name);
                    shading.named_materials = others.chain([material]).cloned().collect();
                }
                shading.material = Some(material.clone());
            }
            Setting::Light(light) => {
                let surplus = (shading.lights.len() + 1).saturating_sub(limits::LIGHTS);
                shading.lights =
                    shading.lights.iter().skip(surplus).chain([light]).copied().collect();
            }
            Setting::Fog(fog) => shading.fog = Some(*fog),
            Setting::Environment(environment) => shading.environment = environment.clone(),
        }
    }
}
