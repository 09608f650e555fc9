//! The stated limits. Anything past one is refused with [`RenderError::Limit`] before memory is taken.

use crate::RenderError;

/// Pixels along one side of a texture or picture. A device may allow fewer.
pub const TEXTURE_SIDE: u64 = 16_384;
/// Pixels in one texture or picture: 8192 x 8192.
pub const TEXTURE_PIXELS: u64 = 1 << 26;
/// Points in one buffer: what fits the 128 MiB that every device can bind.
pub const POINTS: u64 = 1 << 21;
/// Vertices in one mesh.
pub const MESH_VERTICES: u64 = 1 << 22;
/// Triangles in one mesh.
pub const MESH_TRIANGLES: u64 = 1 << 23;
/// Bytes of geometry and animation that one model file decodes to.
pub const MODEL_BYTES: u64 = 2 << 30;
/// Draws in one picture.
pub const DRAWS: u64 = 200_000;
/// Draws, groups and settings in one command, a shared one counting once for each use.
pub const COMMAND_NODES: u64 = 4_000_000;
/// Vertices in one picture, over all draws and instances.
pub const DRAWN_VERTICES: u64 = 1 << 30;
/// Point lights that shine on one draw.
pub const LIGHTS: usize = 8;
/// Bytes of all live textures and buffers together.
pub const GPU_BYTES: u64 = 4 << 30;

/// Refuses `asked` if it is over `limit`. `what` is the subject of the message.
pub fn check(what: &'static str, asked: u64, limit: u64) -> Result<(), RenderError> {
    if asked > limit { Err(RenderError::Limit { what, asked, limit }) } else { Ok(()) }
}

/// Refuses a picture that is empty or too large.
pub fn check_size(size: glam::UVec2) -> Result<(), RenderError> {
    if size.min_element() == 0 {
        return Err(RenderError::Invalid(format!(
            "a picture of {}x{} has no pixels",
            size.x, size.y
        )));
    }
    check("the picture's longer side", size.max_element().into(), TEXTURE_SIDE)?;
    check("the picture's pixel count", u64::from(size.x) * u64::from(size.y), TEXTURE_PIXELS)
}

/// Refuses a mesh that is too large. Call it before building one.
pub fn check_mesh(vertices: u64, triangles: u64) -> Result<(), RenderError> {
    check("the mesh's vertex count", vertices, MESH_VERTICES)?;
    check("the mesh's triangle count", triangles, MESH_TRIANGLES)
}
