//! How an operator says that something is wrong.

use std::sync::Arc;

use tiller_render::{RenderError, limits};

/// What an operator's `eval` returns.
pub type Result<T, E = Halt> = std::result::Result<T, E>;

/// How much a [`Status`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The result is good; there is something to know.
    Notice,
    /// The result is incomplete.
    Warning,
    /// There is no result.
    Error,
}

/// The kind of a [`Status`], for programs to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatusCode {
    /// An input that the operator needs has no wire.
    UnwiredInput,
    /// A file is not there.
    MissingAsset,
    /// A file is there, but cannot be read.
    BrokenAsset,
    /// A value is out of range or past a limit.
    InvalidInput,
    /// The GPU refused a shader, a pass or a resource.
    Gpu,
    /// A script failed.
    Script,
    /// A fault in the operator itself.
    Internal,
}

/// What an operator has to say about its latest result.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub severity: Severity,
    pub code: StatusCode,
    pub message: Arc<str>,
    /// The input at fault, if there is one.
    pub input: Option<Arc<str>>,
    /// The command that started the background work that went wrong.
    pub origin_command: Option<u64>,
    /// Whether the same inputs may succeed once GPU memory is freed.
    pub(crate) lacks_memory: bool,
}

impl Status {
    pub fn new(severity: Severity, code: StatusCode, message: impl ToString) -> Self {
        Self {
            severity,
            code,
            message: message.to_string().into(),
            input: None,
            origin_command: None,
            lacks_memory: false,
        }
    }

    /// Names the input at fault.
    pub fn about(self, input: &str) -> Self {
        Self { input: Some(input.into()), ..self }
    }
}

/// Why an operator stopped without a result. Pass it on with `?`.
#[derive(Debug)]
pub enum Halt {
    /// It failed. Its outputs are empty, and it carries the status.
    Failed(Status),
    /// It has nothing to give, and nothing to say: the cause is upstream.
    Empty,
    /// It needs something that is not there yet, and is run again from the start when that is.
    Suspended,
}

impl Halt {
    /// A failure with this code.
    pub fn error(code: StatusCode, message: impl ToString) -> Self {
        Self::Failed(Status::new(Severity::Error, code, message))
    }

    /// The failure of an operator that has no wire on an input that it needs.
    pub fn unwired(input: &str) -> Self {
        let message = format!("{input} needs a wire");
        Self::Failed(Status::new(Severity::Warning, StatusCode::UnwiredInput, message).about(input))
    }

    /// A failure that is the fault of the value of `input`.
    pub fn invalid(input: &str, message: impl ToString) -> Self {
        Self::Failed(Status::new(Severity::Error, StatusCode::InvalidInput, message).about(input))
    }
}

impl From<RenderError> for Halt {
    fn from(error: RenderError) -> Self {
        let lacks_memory = matches!(
            error,
            RenderError::OutOfMemory | RenderError::Limit { limit: limits::GPU_BYTES, .. }
        );
        Self::Failed(Status {
            lacks_memory,
            ..Status::new(Severity::Error, StatusCode::Gpu, error)
        })
    }
}
