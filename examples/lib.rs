//! This folder, embedded. It is a crate of its own because a package holds no files from outside its folder.

use include_dir::{Dir, include_dir};

/// An example in each folder, and the cues that they share.
pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR");
