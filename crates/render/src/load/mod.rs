//! Files turned into textures, meshes and scenes. The caller reads the bytes; nothing here opens a file or a socket.

mod gltf;
mod image;

pub use self::gltf::{LoadedScene, load_gltf};
pub use self::image::load_image;

use crate::RenderError;

fn invalid(reason: impl ToString) -> RenderError {
    RenderError::Invalid(reason.to_string())
}
