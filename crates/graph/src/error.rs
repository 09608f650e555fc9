//! Why a lookup or an edit is refused.

use crate::ValueError;

/// A refused lookup or edit. Each variant is one protocol error code; its text names the cause and the fix.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GraphError {
    /// No such symbol, child, slot, wire or key.
    #[error("{0}")]
    NotFound(String),
    /// A name fits several things, which the text lists.
    #[error("{0}")]
    Ambiguous(String),
    /// A wire would join different types.
    #[error("{0}")]
    TypeMismatch(String),
    /// A wire would close a loop, or a symbol would contain itself.
    #[error("{0}")]
    Cycle(String),
    /// The operator's first input cannot stand in for its first output.
    #[error("{0}")]
    NotBypassable(String),
    /// A parameter is malformed or out of range.
    #[error("{0}")]
    Invalid(String),
}

impl From<ValueError> for GraphError {
    fn from(error: ValueError) -> Self {
        Self::Invalid(error.to_string())
    }
}
