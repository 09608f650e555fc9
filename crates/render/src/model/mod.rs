//! What is drawn: meshes, materials, scenes and fields.

mod bounds;
mod field;
mod material;
mod mesh;
mod scene;

pub use bounds::Bounds;
pub use field::Field;
pub use material::{AlphaMode, Map, Material, MaterialDesc};
pub use mesh::{Mesh, MeshData, Topology, Vertex};
pub use scene::{Part, Scene};
