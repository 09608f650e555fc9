//! The cue language: from a file's bytes to typed steps. Nothing here talks to an editor.

mod action;
mod cue;
mod fields;
mod predicate;
mod syntax;
mod tree;
mod variables;

pub(crate) use action::{Action, Capture, Defaults, Logs, Request, Write};
pub use cue::{Cue, CueError, Location};
pub(crate) use cue::{Kind, Step, read_text};
pub(crate) use predicate::{Expectations, Predicate};
pub(crate) use tree::{Node, Source};
pub(crate) use variables::Variables;

/// The keys and values of one step.
pub(crate) type Object = serde_json::Map<String, serde_json::Value>;
