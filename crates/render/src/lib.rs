//! Tiller's renderer: counted GPU resources, drawing as data, and read-back.
//!
//! Every handle is cheap to clone, `Send + Sync`, and gives its memory back when the last clone drops.
//! The crate knows nothing of graphs or of the protocol.

mod device;
mod draw;
mod error;
pub mod limits;
mod model;
mod resource;
pub mod shader;

pub use device::{AddressMode, Gpu, LazyGpu, Sampling};
pub use draw::{
    Camera, Command, DrawState, Environment, Fog, Lens, Light, Rect, Setting, Shading, Space,
    Viewport,
};
pub use error::RenderError;
pub use model::{
    AlphaMode, Bounds, Field, Map, Material, MaterialDesc, Mesh, MeshData, Part, Scene, Topology,
    Vertex,
};
pub use resource::{
    Buffer, Format, PipelineToken, Point, Points, ResourceCounts, Texture, TextureDesc,
};
pub use wgpu;
