//! The bodies of the fuzz targets in `fuzz/`. They live in the workspace so that every test run compiles and tries them.
//!
//! Each takes any bytes, says whether they were accepted, and panics only on a fault.

mod operators;
mod projects;
mod wire;

use std::sync::LazyLock;

use tempfile::TempDir;
use tiller_eval::Library;

pub use operators::{gltf, luau, number_format, obj, wgsl};
pub use projects::{journal, project, tixl};
pub use wire::{cue, framing, request, value};

static LIBRARY: LazyLock<Library> = LazyLock::new(tiller_ops::library);

/// A folder that holds these files until it is dropped.
fn folder_with<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}
