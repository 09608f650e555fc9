//! Scenes: meshes with their materials, placed in space.

use std::sync::Arc;

use glam::Mat4;
use rustc_hash::FxHashMap;

use crate::{Bounds, Material, Mesh};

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
pub struct Scene(Arc<[Part]>);

impl Scene {
    /// A scene of `parts`.
    pub fn new(parts: Vec<Part>) -> Self {
        Self(parts.into())
    }

    /// Its parts, in the file's order.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    /// The triangles that it draws: a mesh counts once for each use.
    pub fn triangle_count(&self) -> u64 {
        self.0.iter().map(|part| part.mesh.triangle_count()).sum()
    }

    /// The GPU memory that its meshes and textures hold.
    pub fn gpu_bytes(&self) -> u64 {
        let meshes = self.parts().iter().map(|part| (part.mesh.id(), part.mesh.gpu_bytes()));
        let maps = self.parts().iter().flat_map(|part| part.material.maps()).flatten();
        let textures =
            maps.map(|map| (std::ptr::from_ref(map.texture.desc()).addr(), map.texture.bytes()));
        meshes.chain(textures).collect::<FxHashMap<_, _>>().values().sum()
    }

    /// The box around its placed vertices.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.0.iter().flat_map(|part| {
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
        Arc::ptr_eq(&self.0, &other.0)
    }
}
