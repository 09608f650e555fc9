//! What is drawn: meshes, materials, scenes and fields.

mod bounds;
mod clip;
mod geometry;
mod material;
mod mesh;
mod rig;
mod scene;
mod summary;

pub use bounds::Bounds;
pub(crate) use clip::{Channel, Clip};
pub use geometry::normal_matrix;
pub use material::{AlphaMode, Map, Material, MaterialDesc};
pub use mesh::{Mesh, MeshData, Topology, Vertex};
pub(crate) use rig::{Attachment, Deformation, Joint, MorphTarget, Node, Rig, Skin};
pub use scene::{Part, Scene};
pub use summary::MeshSummary;
