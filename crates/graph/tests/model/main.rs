//! The graph model, through its public interface.

mod codec;
mod edits;
mod properties;
mod sampling;
mod support;
