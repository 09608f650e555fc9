//! Projects, through their public interface and their files.

mod assets;
mod desk;
mod format;
mod import;
mod loops;
mod names;
mod recovery;
mod saving;
#[path = "../../../graph/tests/model/support.rs"]
mod support;
