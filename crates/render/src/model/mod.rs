//! What is drawn: meshes, materials, scenes and fields.

mod bounds;
mod field;
mod geometry;
mod material;
mod mesh;
mod scene;
mod summary;

pub use bounds::Bounds;
pub use field::Field;
pub use geometry::normal_matrix;
pub use material::{AlphaMode, Map, Material, MaterialDesc};
pub use mesh::{Mesh, MeshData, Topology, Vertex};
pub use scene::{Part, Scene};
pub use summary::MeshSummary;
