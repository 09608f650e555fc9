//! Operators' sources, and what operators read.

use std::cell::RefCell;
use std::sync::LazyLock;

use serde_json::{Value, json};
use tempfile::TempDir;
use tiller_engine::{Editor, Log, Options};
use tiller_ops::UserOperators;
use tiller_protocol::Batch;
use tiller_render::LazyGpu;

use crate::{LIBRARY, folder_with};

fn compiles(file: &str, bytes: &[u8]) -> bool {
    let folder = folder_with([(file, bytes), ("lib/own.wgsl", b"const OWN = 1.0;")]);
    UserOperators::default().reread(folder.path(), "A", None).failures().next().is_none()
}

/// A shader with its imports, annotations and formulas.
pub fn wgsl(bytes: &[u8]) -> bool {
    compiles("Op.wgsl", bytes)
}

/// A script with its declarations.
pub fn luau(bytes: &[u8]) -> bool {
    compiles("Op.luau", bytes)
}

/// A `.gltf` or `.glb` file with nothing beside it.
pub fn gltf(bytes: &[u8]) -> bool {
    static GPU: LazyLock<LazyGpu> = LazyLock::new(LazyGpu::start);
    tiller_render::load_gltf(GPU.get().unwrap(), bytes, &mut |_| Err("not there".into())).is_ok()
}

/// A Wavefront OBJ file.
pub fn obj(bytes: &[u8]) -> bool {
    let folder = folder_with([("a.obj", bytes)]);
    !output("LoadObj", json!({"Path": folder.path().join("a.obj")})).is_null()
}

/// A .NET number format.
pub fn number_format(bytes: &[u8]) -> bool {
    let format = String::from_utf8_lossy(bytes);
    let texts = [0.0, -1234.5678, 1e-30, 3e38]
        .map(|number| output("FloatToString", json!({"Value": number, "Format": format})));
    texts.iter().all(|text| text.is_string() && text != "Invalid Format")
}

/// What an operator gives with these inputs.
fn output(operator: &str, inputs: Value) -> Value {
    thread_local!(static EDITOR: RefCell<(Editor, TempDir)> = RefCell::new(editor()));
    let batch = json!({"dryRun": true, "requests": [
        {"method": "addOp", "symbolName": operator, "name": "it", "inputs": inputs},
        {"method": "getOutput", "childId": "it"},
    ]});
    let batch: Batch = serde_json::from_str(&batch.to_string()).unwrap();
    let done = EDITOR.with_borrow_mut(|(editor, _)| editor.engine.call(&batch)).unwrap();
    done.results[1].parse::<Value>().unwrap()["value"].take()
}

fn editor() -> (Editor, TempDir) {
    let folder = folder_with([]);
    let (library, projects) = (LIBRARY.clone(), folder.path().to_owned());
    let options = Options {
        library,
        projects,
        output_size: [16, 16].into(),
        journal: false,
        real_time: false,
    };
    let mut editor = Editor::new(options, &Log::default()).unwrap();
    editor.engine.open_at_start(None, true).unwrap();
    (editor, folder)
}
