//! glTF 2.0. The `gltf` crate parses; its readers panic on bad files, so the data is read here.

mod accessor;
mod animation;
mod file;
mod material;
mod nodes;
mod primitive;
mod tangents;

use std::collections::hash_map::Entry;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::model::{Attachment, Rig};
use crate::{Gpu, Part, RenderError, Scene, Vertex, limits};
use file::{File, get};
use material::Materials;

/// Reads a file that a model refers to by a relative path, or says why it cannot.
type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, String>;

/// A scene with what was wrong in its file.
pub struct LoadedScene {
    /// The file's default scene, at rest.
    pub scene: Scene,
    /// Textures and animations that had to be left out, and why.
    pub warnings: Vec<String>,
}

/// Loads the default scene of a `.gltf` or `.glb` file. `read` fetches the files beside it.
pub fn load_gltf(gpu: &Gpu, bytes: &[u8], read: ReadFile) -> Result<LoadedScene, RenderError> {
    let file = File::open(bytes, read)?;
    let root = &file.root;
    let mut rig = Rig::new(nodes::hierarchy(root)?, nodes::skins(&file)?);
    let transforms = rig.rest_transforms();
    let mut materials = Materials::new(gpu, &file, read);
    let (mut primitives, mut parts, mut corners) = (FxHashMap::default(), Vec::new(), 0);

    for node in nodes::shown(root)? {
        let Some(mesh) = root.nodes[node].mesh else { continue };
        let skin = root.nodes[node].skin.map(|skin| skin.value());
        for (position, source) in get(&root.meshes, mesh, "mesh")?.primitives.iter().enumerate() {
            let primitive = match primitives.entry((mesh.value(), position)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(primitive::load(&file, source, materials.get(source.material)?)?)
                }
            };
            let Some(primitive) = primitive else { continue };
            let data = primitive.mesh.data();
            corners += data.indices.len() as u64;
            limits::check("the number of vertices drawn", corners, limits::DRAWN_VERTICES)?;
            limits::check("the number of draws", parts.len() as u64 + 1, limits::DRAWS)?;
            if primitive.deformation.is_some() {
                file.spend(data.vertices.len(), size_of::<Vertex>())?;
            }
            rig.attachments.push(Attachment {
                node,
                skin,
                deformation: primitive.deformation.clone(),
            });
            parts.push(Part {
                mesh: primitive.mesh.clone(),
                material: primitive.material.clone(),
                transform: transforms[node],
            });
        }
    }

    let mut warnings = materials.warnings;
    for (index, source) in root.animations.iter().enumerate() {
        match animation::load(&file, source) {
            Ok(clip) => rig.clips.push(clip),
            Err(error) => warnings.push(format!("animation {index} is left out: {error}")),
        }
    }
    Ok(LoadedScene { scene: Scene::rigged(parts, rig), warnings })
}
