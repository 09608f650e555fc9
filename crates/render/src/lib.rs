//! Tiller's renderer: counted GPU resources, drawing as data, and read-back.
//!
//! Every handle is cheap to clone, `Send + Sync`, and gives its memory back when the last clone drops.
//! The crate knows nothing of graphs or of the protocol.

mod capture;
mod device;
mod draw;
mod error;
pub mod limits;
mod load;
mod model;
mod resource;
pub mod shader;

pub use capture::{Capture, Picture, PictureStats, Readback, Subject};
pub use device::{AddressMode, Fence, Gpu, LazyGpu, Sampling};
pub use draw::{
    Camera, Command, Draw, DrawState, DrawStats, Environment, Extent, Fog, Geometry,
    GeometryBuffers, Lens, Light, MaterialChoice, MeshStyle, Placed, Raster, Rect, Region, Setting,
    Shading, Space, Surface, Target, Viewport,
};
pub use error::RenderError;
pub use load::{LoadedScene, load_gltf, load_image};
pub use model::{
    AlphaMode, Bounds, Map, Material, MaterialDesc, Mesh, MeshData, MeshSummary, Part, Scene,
    Topology, Vertex, normal_matrix,
};
pub use resource::{
    Buffer, Format, PipelineToken, Point, Points, ResourceCounts, Texture, TextureDesc,
};
pub use wgpu;
