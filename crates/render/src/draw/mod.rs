//! Drawing as data, and the render target that walks it.

mod call;
mod camera;
mod command;
mod fit;
mod mesh_style;
mod pass;
mod quads;
mod region;
mod state;
mod surface;
mod target;
mod uniforms;

pub use call::{Draw, Extent, Geometry, Raster};
pub use camera::{Camera, Lens};
pub use command::{Command, Placed};
pub use mesh_style::MeshStyle;
pub use region::Region;
pub use state::{DrawState, Environment, Fog, Light, Rect, Setting, Shading, Space, Viewport};
pub use surface::{MaterialChoice, Surface};
pub use target::{DrawStats, GeometryBuffers, Target};
