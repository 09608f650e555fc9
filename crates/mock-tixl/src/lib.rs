//! A test server with the habits of TiXL's first debug server, as known from its source. It shares no code with
//! Tiller's own server, so that it can catch a client that leans on what only Tiller does.
//!
//! - It has the 27 baseline methods and no others. Unknown keys are ignored, `null` for a number or boolean is an
//!   `INTERNAL_ERROR`, and operators are known only by id.
//! - Outputs and the picture are stale until the operator is pinned or selected and [`SETTLE_FRAMES`] frames have
//!   passed since the last change. A trigger fires only if a frame sees it false and a later one true.
//! - An array for a vector stores zeros, an unknown `symbolId` gives a child that does not exist, a screenshot into a
//!   missing folder succeeds with no file, and `getLogTail` limits before it filters.
//! - Replies to `pumpFrames` and `screenshot` are overtaken by pipelined requests, and a half-close loses replies.
//!
//! TiXL's frames run freely. Here they pass only when pumped, which is the worst case and makes tests repeatable.
//!
//! The projects are `_agentTests` and `_Tests`, both empty. The operators, under TiXL's symbol ids and with their first
//! few slots, are `Value`, `Add`, `AddVec3`, `String`, `CubeMesh`, `DrawMesh`, `Group`, `LoadGltfScene` and
//! `DrawScene`; two packages have a `Twin`. A drawing is a square of its `Color` on black.

mod editor;
mod edits;
mod frames;
mod graph;
mod library;
mod params;
mod reads;
mod server;

pub use frames::SETTLE_FRAMES;
pub use server::MockTixl;
