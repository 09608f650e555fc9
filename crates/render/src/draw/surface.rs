//! The lit side of a draw: which material it takes, and what that means for its shader.

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec3, Vec4};
use wgpu::BlendState;

use crate::shader::Bindings;
use crate::{AlphaMode, DrawState, Map, Material, Raster, Sampling};

/// The material that a draw takes.
#[derive(Clone, Debug, PartialEq)]
pub enum MaterialChoice {
    /// The enclosing one of this name, or else the innermost.
    Enclosing(Arc<str>),
    /// This one.
    Own(Material),
}

/// How a lit draw is shaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    /// The material.
    pub material: MaterialChoice,
    /// Multiplies the result, along with the foreground colour.
    pub color: Vec4,
    /// For maps that have no sampling of their own.
    pub sampling: Sampling,
    /// Fragments with less alpha are left out.
    pub alpha_cutoff: f32,
    /// Whether each triangle takes its own normal.
    pub flat: bool,
    /// How much highlights widen where the normal turns quickly.
    pub specular_aa: f32,
    /// Whether the shader's vertices may carry an alpha below 1.
    pub vertex_alpha: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            material: MaterialChoice::Enclosing(Arc::default()),
            color: Vec4::ONE,
            sampling: Sampling::REPEAT,
            alpha_cutoff: 0.0,
            flat: false,
            specular_aa: 0.5,
            vertex_alpha: false,
        }
    }
}

/// `Material` in material.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MaterialUniform {
    base_color: Vec4,
    draw_color: Vec4,
    emissive: Vec3,
    roughness: f32,
    reflectance: Vec3,
    metal: f32,
    sheen: Vec3,
    sheen_roughness: f32,
    specular: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    mask_cutoff: f32,
    draw_cutoff: f32,
    specular_aa: f32,
    solid: f32,
    padding: f32,
    placements: [[Vec4; 2]; 5],
}

/// The texture, sampler and switch of each map, in the order of `placements`.
const MAP_NAMES: [[&str; 3]; 5] = [
    ["base_color_map", "base_color_sampler", "HAS_BASE_COLOR_MAP"],
    ["emissive_map", "emissive_sampler", "HAS_EMISSIVE_MAP"],
    ["normal_map", "normal_sampler", "HAS_NORMAL_MAP"],
    ["surface_map", "surface_sampler", "HAS_SURFACE_MAP"],
    ["occlusion_map", "occlusion_sampler", "HAS_OCCLUSION_MAP"],
];

impl Surface {
    /// The material that it takes under `state`.
    pub fn material<'a>(&'a self, state: &'a DrawState) -> &'a Material {
        static PLAIN: LazyLock<Material> = LazyLock::new(Material::default);
        match &self.material {
            MaterialChoice::Own(material) => material,
            MaterialChoice::Enclosing(name) => state.shading.material(name).unwrap_or(&PLAIN),
        }
    }

    /// `raster` as the material amends it.
    pub(super) fn raster(&self, state: &DrawState, raster: Raster) -> Raster {
        let material = self.material(state);
        let own_alpha_is_one = material.alpha != AlphaMode::Blend
            || (material.base_color.w >= 1.0
                && material.base_color_map.is_none()
                && !self.vertex_alpha);
        let covers = own_alpha_is_one && self.color.w * state.space.tint.w >= 1.0;
        Raster {
            // Blending by an alpha of 1 changes nothing, and costs a software renderer a read of every sample.
            blend: raster.blend.filter(|blend| !(covers && *blend == BlendState::ALPHA_BLENDING)),
            cull: raster.cull.filter(|_| !material.double_sided),
            ..raster
        }
    }

    /// Everything that material.wgsl declares.
    pub(super) fn bindings(&self, state: &DrawState, raster: Raster) -> Bindings {
        let material = self.material(state);
        let maps = material.maps();
        let mask_cutoff =
            if let AlphaMode::Mask(cutoff) = material.alpha { cutoff } else { f32::MIN };
        let uniform = MaterialUniform {
            base_color: material.base_color,
            draw_color: self.color * state.space.tint,
            emissive: material.emissive,
            roughness: material.roughness,
            metal: material.metal,
            reflectance: material.reflectance,
            sheen: material.sheen,
            sheen_roughness: material.sheen_roughness,
            padding: 0.0,
            specular: material.specular,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            mask_cutoff,
            draw_cutoff: self.alpha_cutoff,
            specular_aa: self.specular_aa.max(0.0),
            solid: f32::from(material.alpha != AlphaMode::Blend),
            placements: maps.map(|map| map.map_or([Vec4::ZERO; 2], placement)),
        };
        let mut bindings = Bindings::new()
            .bytes("material", bytemuck::bytes_of(&uniform))
            .constant("HAS_HOLES", mask_cutoff > 0.0 || self.alpha_cutoff > 0.0)
            .constant("HAS_BACK_FACES", raster.cull != Some(wgpu::Face::Back))
            .constant("HAS_VERTEX_ALPHA", self.vertex_alpha)
            .constant("HAS_SHEEN", material.sheen != Vec3::ZERO)
            .constant("IS_LINEAR", material.linear)
            .constant("IS_UNLIT", material.unlit)
            .constant("IS_FLAT", self.flat);
        for (map, [texture, sampler, switch]) in maps.into_iter().zip(MAP_NAMES) {
            let Some(map) = map else { continue };
            let sampling = map.sampling.unwrap_or(self.sampling);
            bindings = bindings
                .texture(texture, &map.texture)
                .sampler(sampler, sampling)
                .constant(switch, true);
        }
        bindings
    }
}

fn placement(map: &Map) -> [Vec4; 2] {
    let Affine2 { matrix2, translation } = map.transform;
    [
        matrix2.row(0).extend(translation.x).extend(f32::from(map.second_uv)),
        matrix2.row(1).extend(translation.y).extend(0.0),
    ]
}
