//! Metallic-roughness materials.

use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};

use crate::{Sampling, Texture};

/// A texture as a material uses it.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// The picture.
    pub texture: Texture,
    /// How it is read. `None` leaves that to the draw.
    pub sampling: Option<Sampling>,
    /// Whether it follows the mesh's second set of texture coordinates.
    pub second_uv: bool,
    /// Moves the coordinates, which at this point have their origin top left.
    pub transform: Affine2,
}

impl From<Texture> for Map {
    fn from(texture: Texture) -> Self {
        Self { texture, sampling: None, second_uv: false, transform: Affine2::IDENTITY }
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    /// Nothing: the surface is solid.
    Opaque,
    /// The surface is solid where alpha reaches this value, and absent elsewhere.
    Mask(f32),
    /// How much the surface covers what is behind it.
    Blend,
}

/// The values of a [`Material`].
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialDesc {
    /// The name that draws pick it by. May be empty.
    pub name: String,
    /// Whether it follows glTF: linear colours, shaded in linear light and encoded on output, with roughness and metal
    /// multiplying the G and B of their map. Otherwise it follows TiXL: everything acts on display-encoded values, and
    /// roughness and metal are added to the R and G of their map, whose B is occlusion.
    pub linear: bool,
    /// The surface's colour and alpha.
    pub base_color: Vec4,
    /// The light that it gives off.
    pub emissive: Vec3,
    /// 0 is a mirror, 1 is matte.
    pub roughness: f32,
    /// 0 is a dielectric, 1 a metal.
    pub metal: f32,
    /// The strength of the highlights of point lights, for TiXL.
    pub specular: f32,
    /// Multiplies what a dielectric reflects.
    pub reflectance: Vec3,
    /// The colour that cloth takes on at grazing angles.
    pub sheen: Vec3,
    /// How far that colour spreads, from 0 to 1.
    pub sheen_roughness: f32,
    /// The strength of the normal map.
    pub normal_scale: f32,
    /// The strength of the occlusion map.
    pub occlusion_strength: f32,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// Whether back faces are drawn, whatever the draw's culling.
    pub double_sided: bool,
    /// Whether it shows its base colour with no light.
    pub unlit: bool,
    /// Multiplies the base colour.
    pub base_color_map: Option<Map>,
    /// Multiplies the emitted light.
    pub emissive_map: Option<Map>,
    /// Normals in tangent space, with green up.
    pub normal_map: Option<Map>,
    /// Roughness and metal; see `linear` for the channels.
    pub surface_map: Option<Map>,
    /// Ambient occlusion in R.
    pub occlusion_map: Option<Map>,
}

impl Default for MaterialDesc {
    /// The material of a mesh that was given none.
    fn default() -> Self {
        Self {
            name: String::new(),
            linear: false,
            base_color: Vec4::ONE,
            emissive: Vec3::ZERO,
            roughness: 0.5,
            metal: 0.0,
            specular: 10.0,
            reflectance: Vec3::ONE,
            sheen: Vec3::ZERO,
            sheen_roughness: 0.0,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            alpha: AlphaMode::Blend,
            double_sided: false,
            unlit: false,
            base_color_map: None,
            emissive_map: None,
            normal_map: None,
            surface_map: None,
            occlusion_map: None,
        }
    }
}

impl MaterialDesc {
    /// The base colour, emissive, normal, surface and occlusion maps.
    pub fn maps(&self) -> [Option<&Map>; 5] {
        [
            &self.base_color_map,
            &self.emissive_map,
            &self.normal_map,
            &self.surface_map,
            &self.occlusion_map,
        ]
        .map(Option::as_ref)
    }
}

/// How a surface answers light. Equal when the values are equal and the textures are the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material(Arc<MaterialDesc>);

impl From<MaterialDesc> for Material {
    fn from(desc: MaterialDesc) -> Self {
        Self(Arc::new(desc))
    }
}

impl std::ops::Deref for Material {
    type Target = MaterialDesc;

    fn deref(&self) -> &MaterialDesc {
        &self.0
    }
}
