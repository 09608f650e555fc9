//! Drawing as data, and the render target that walks it.

mod camera;
mod command;
mod state;

pub use camera::{Camera, Lens};
pub use command::Command;
pub use state::{DrawState, Environment, Fog, Light, Rect, Setting, Shading, Space, Viewport};
