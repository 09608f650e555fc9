//! What a dropped or picked file becomes.

use std::path::{Path, PathBuf};

use egui::Pos2;
use tiller_engine::{Engine, Result};
use tiller_graph::canvas::OPERATOR_WIDTH;
use tiller_graph::{ChildId, Target, Usage};
use tiller_protocol::{AddOp, Connect, Error, OpenProject, SetInput};

use crate::editor::{on_input, select};
use crate::outbox::Outbox;

/// For each kind of file, the operator that loads it and those that make that visible.
const LOADERS: [(&[&str], &[&str]); 4] = [
    (&["png", "jpg", "jpeg", "gif", "webp", "hdr", "bmp", "tga"], &["LoadImage"]),
    (&["glb", "gltf"], &["LoadGltfScene", "DrawScene"]),
    (&["obj"], &["LoadObj", "DrawMesh"]),
    (&["svg"], &["LoadSvgAsTexture2D"]),
];

/// Opens a project, or adds the operators that load a media file at `place`.
pub fn load(outbox: &mut Outbox, path: PathBuf, place: Pos2) {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if path.is_dir() || extension == "t3" || path.ends_with("project.json") {
        let path = if extension == "json" { path.with_file_name("") } else { path };
        return outbox.call(OpenProject {
            name: Some(path.display().to_string()),
            ..OpenProject::default()
        });
    }
    match LOADERS.iter().find(|(extensions, _)| extensions.contains(&extension.as_str())) {
        Some((_, chain)) => outbox.run(move |engine| add_chain(engine, chain, &path, place)),
        None => outbox.failures.push(format!(
            "Tiller cannot load '{}'. It takes project folders and these files: t3, {}.",
            path.display(),
            LOADERS.map(|(extensions, _)| extensions.join(", ")).join(", ")
        )),
    }
}

pub fn set_path(outbox: &mut Outbox, path: PathBuf, input: Target) {
    outbox.run(move |engine| {
        engine.call(&on_input!(SetInput, input, value: address(engine, &path).into())).map(drop)
    });
}

/// A file in the project's assets is named relative to them, so that the project can move.
fn address(engine: &Engine, path: &Path) -> String {
    let assets =
        engine.session().ok().and_then(|session| Some(session.project().folder()?.join("assets")));
    match assets.and_then(|assets| path.strip_prefix(assets).ok()) {
        Some(inside) => {
            inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
        }
        None => path.display().to_string(),
    }
}

fn add_chain(engine: &mut Engine, chain: &[&str], path: &Path, place: Pos2) -> Result<()> {
    let mut previous: Option<ChildId> = None;
    for (column, name) in chain.iter().enumerate() {
        let signature = engine.session()?.document().find_symbol(engine.library(), name);
        let signature = signature.map_err(|error| Error::not_found(error.to_string()))?;
        let file =
            signature.inputs.iter().find(|input| input.usage == Usage::File && previous.is_none());
        let add = AddOp {
            symbol_id: Some(signature.id.to_string()),
            inputs: file
                .map(|input| (input.name.clone(), address(engine, path).into()))
                .into_iter()
                .collect(),
            pos_x: Some(place.x + column as f32 * (OPERATOR_WIDTH + 60.0)),
            pos_y: Some(place.y),
            ..AddOp::default()
        };
        let child = ChildId(engine.call(&add)?.child_id);
        if let Some(source) = previous.replace(child) {
            engine.call(&Connect {
                source_child_id: source.to_string(),
                target_child_id: child.to_string(),
                ..Connect::default()
            })?;
        }
    }
    engine.call(&select(previous)).map(drop)
}
