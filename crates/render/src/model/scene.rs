//! Scenes: meshes with their materials, placed in space.

use std::sync::Arc;

use glam::Mat4;
use rustc_hash::FxHashMap;

use super::Rig;
use crate::{Bounds, Material, Mesh, RenderError};

/// One mesh of a scene.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its geometry.
    pub mesh: Mesh,
    /// Its surface.
    pub material: Material,
    /// From the mesh's space to the scene's.
    pub transform: Mat4,
}

/// A model made of parts. Two are equal when they are the same scene.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    parts: Arc<[Part]>,
    rig: Option<Arc<Rig>>,
}

impl Scene {
    /// A scene of `parts`.
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts: parts.into(), rig: None }
    }

    pub(crate) fn rigged(parts: Vec<Part>, rig: Rig) -> Self {
        Self { parts: parts.into(), rig: (!rig.is_rigid()).then(|| Arc::new(rig)) }
    }

    /// The same scene with each material changed.
    pub fn map_materials(&self, change: impl Fn(&Material) -> Material) -> Self {
        let parts =
            self.parts.iter().map(|part| Part { material: change(&part.material), ..part.clone() });
        Self { parts: parts.collect(), rig: self.rig.clone() }
    }

    /// The name of each animation, which may be empty.
    pub fn animations(&self) -> Vec<&str> {
        self.rig.iter().flat_map(|rig| &rig.clips).map(|clip| clip.name.as_str()).collect()
    }

    /// The animations that can play together: the first, and each that moves nothing that an earlier one does.
    pub fn compatible_animations(&self) -> Vec<usize> {
        self.rig.as_ref().map_or(Vec::new(), |rig| rig.compatible_clips())
    }

    /// The scene, skinned and morphed, `seconds` into these looping animations.
    pub fn posed(&self, animations: &[usize], seconds: f64) -> Result<Self, RenderError> {
        let Some(rig) = &self.rig else { return Ok(self.clone()) };
        rig.pose(&self.parts, animations, seconds).map(Self::new)
    }

    /// Its parts, in the file's order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The triangles that it draws: a mesh counts once for each use.
    pub fn triangle_count(&self) -> u64 {
        self.parts.iter().map(|part| part.mesh.triangle_count()).sum()
    }

    /// The GPU memory that its meshes and textures hold.
    pub fn gpu_bytes(&self) -> u64 {
        let meshes = self.parts().iter().map(|part| (part.mesh.id(), part.mesh.gpu_bytes()));
        let maps = self.parts().iter().flat_map(|part| part.material.maps()).flatten();
        let textures =
            maps.map(|map| (std::ptr::from_ref(map.texture.desc()).addr(), map.texture.bytes()));
        meshes.chain(textures).collect::<FxHashMap<_, _>>().values().sum()
    }

    /// The box around its placed vertices, before any posing.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.parts.iter().flat_map(|part| {
            part.mesh
                .data()
                .vertices
                .iter()
                .map(|vertex| part.transform.transform_point3(vertex.position))
        }))
    }
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.parts, &other.parts)
    }
}
