//! Textures and buffers, counted and pooled.

mod buffer;
mod ledger;
mod points;
mod texture;

pub use buffer::Buffer;
pub(crate) use ledger::Ledger;
pub use ledger::{PipelineToken, ResourceCounts};
pub use points::{Point, Points};
pub use texture::{Format, Texture, TextureDesc};
