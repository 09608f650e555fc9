use std::path::Path;
use std::sync::Arc;

use tiller_eval::{
    Asset, AssetSource, Cx, Eval, Halt, Operator, Result, Severity, Status, StatusCode,
};
use tiller_render::{LoadedScene, Material, MaterialDesc, Mesh, Scene, load_gltf};

use super::stand_ins;
use crate::math::pick;
use crate::mesh::combined;

/// Loads the default scene of a glTF file, with its materials and animations.
#[derive(Operator)]
#[output(ResultSetup, "The scene, for DrawScene.")]
#[output(Mesh, "The geometry of one part.")]
#[output(Material, "The material of that part.")]
pub struct LoadGltfScene {
    /// The .gltf or .glb file, absolute or within the project's assets.
    #[input(default = "Examples:meshes/DamagedHelmet.glb", file)]
    path: Arc<str>,
    /// Makes Mesh the whole scene instead of one part of it.
    combine_buffer: bool,
    /// Reads the file again. A file that changes is read again without this.
    #[input(trigger)]
    trigger_update: bool,
    /// Added to every material's roughness.
    #[input(range = -1.0..=1.0)]
    offset_roughness: f32,
    /// Added to every material's metalness.
    #[input(range = -1.0..=1.0)]
    offset_metallic: f32,
    /// The part that Mesh and Material give. It wraps around.
    mesh_child_index: i32,
}

impl Eval for LoadGltfScene {
    type Output = (Scene, Option<Mesh>, Option<Material>);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        cx.reload_on(self.trigger_update);
        let model = cx.load::<Model>(&self.path)?;
        if !model.0.warnings.is_empty() {
            let message = format!("in {}: {}", self.path, model.0.warnings.join("; "));
            cx.report(
                Status::new(Severity::Warning, StatusCode::BrokenAsset, message).about("Path"),
            );
        }
        let mut scene = model.0.scene.clone();
        if self.offset_roughness != 0.0 || self.offset_metallic != 0.0 {
            scene = scene.map_materials(|material| {
                let (roughness, metal) = (
                    material.roughness + self.offset_roughness,
                    material.metal + self.offset_metallic,
                );
                MaterialDesc { roughness, metal, ..(**material).clone() }.into()
            });
        }
        let (mut mesh, material) = pick(scene.parts(), self.mesh_child_index)
            .map(|part| (part.mesh.clone(), part.material.clone()))
            .unzip();
        if self.combine_buffer && cx.wants(1) {
            mesh = Some(combined(
                &scene.parts().iter().map(|part| (&part.mesh, part.transform)).collect::<Vec<_>>(),
                cx,
            )?);
        }
        Ok((scene, mesh, material))
    }
}

struct Model(LoadedScene);

impl Asset for Model {
    fn load(source: &mut AssetSource) -> Result<Self> {
        if let Some(scene) = stand_ins::scene(source)? {
            return Ok(Self(LoadedScene { scene, warnings: Vec::new() }));
        }
        let (bytes, gpu) = (source.read()?, source.gpu()?.clone());
        let folder = source.path().parent().map_or_default(Path::to_owned);
        let mut read = |relative: &Path| {
            source.read_other(&folder.join(relative)).map_err(|halt| match halt {
                Halt::Failed(status) => status.message.to_string(),
                _ => format!("{} cannot be read", relative.display()),
            })
        };
        load_gltf(&gpu, &bytes, &mut read).map(Self).map_err(|error| source.broken(error))
    }
}
