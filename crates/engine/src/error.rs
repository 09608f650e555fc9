//! The lower crates' errors as the protocol's.

use tiller_graph::GraphError;
use tiller_protocol::{Error, ErrorCode};
use tiller_render::RenderError;

/// What a handler returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A lookup or an edit that the graph refused.
pub(crate) fn refused(error: impl Into<GraphError>) -> Error {
    let error = error.into();
    let code = match error {
        GraphError::NotFound(_) => ErrorCode::NotFound,
        GraphError::Ambiguous(_) => ErrorCode::Ambiguous,
        GraphError::TypeMismatch(_) => ErrorCode::TypeMismatch,
        GraphError::Cycle(_) => ErrorCode::Cycle,
        GraphError::NotBypassable(_) => ErrorCode::NotBypassable,
        GraphError::Invalid(_) => ErrorCode::InvalidParam,
    };
    Error::new(code, error.to_string())
}

/// A picture that could not be drawn or read back.
pub(crate) fn not_drawn(error: RenderError) -> Error {
    Error::new(ErrorCode::ScreenshotFailed, error.to_string())
}

pub(crate) fn no_project() -> Error {
    Error::new(
        ErrorCode::NoComposition,
        "No project is open. Call 'openProject'; '_agentTests' is always there.",
    )
}
