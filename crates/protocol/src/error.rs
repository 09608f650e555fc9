//! Errors as they travel in a reply.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why a request failed. The request changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{code}: {detail}")]
pub struct Error {
    /// The kind of failure, for programs.
    pub code: ErrorCode,
    /// The cause and what to do about it, for people.
    #[serde(default)]
    pub detail: String,
    /// Which request of a batch failed, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    /// The places in files that the error is about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// An error with no index and no diagnostics.
    pub fn new(code: ErrorCode, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), index: None, diagnostics: Vec::new() }
    }

    /// A `MISSING_PARAM` error.
    pub fn missing_param(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::MissingParam, detail)
    }

    /// An `INVALID_PARAM` error.
    pub fn invalid_param(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidParam, detail)
    }

    /// A `NOT_FOUND` error.
    pub fn not_found(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::NotFound, detail)
    }

    /// An `INTERNAL_ERROR`.
    pub fn internal(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::InternalError, detail)
    }

    /// An `UNKNOWN_METHOD` error that suggests the nearest of `known`.
    pub fn unknown_method<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let hint = crate::did_you_mean(name, known);
        Self::new(
            ErrorCode::UnknownMethod,
            format!("No method '{name:.80}'.{hint} 'describe' lists them all."),
        )
    }

    /// A `COMPILE_FAILED` error whose detail has one `file:line:column: message` line for each diagnostic.
    pub fn compile_failed(diagnostics: Vec<Diagnostic>) -> Self {
        let lines: Vec<String> = diagnostics.iter().map(Diagnostic::to_string).collect();
        Self { diagnostics, ..Self::new(ErrorCode::CompileFailed, lines.join("\n")) }
    }

    /// Marks this as the failure of the batch's request at `index`.
    #[must_use]
    pub fn at_index(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }
}

results! {
    /// A message about one place in a file.
    pub struct Diagnostic {
        /// The file's path.
        pub file: String,
        /// The line, from 1.
        pub line: u32,
        /// The column, from 1.
        pub column: u32,
        /// What is wrong there.
        pub message: String,
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

macro_rules! error_codes {
    ($($variant:ident $name:literal $meaning:literal;)*) => {
        /// The kind of a failure.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(from = "String", into = "String")]
        pub enum ErrorCode {
            $(#[doc = $meaning] $variant,)*
            /// A code of another server, or of a later release.
            Other(String),
        }

        impl ErrorCode {
            /// Each code that Tiller sends, with its meaning.
            pub const ALL: &[(&str, &str)] = &[$(($name, $meaning)),*];

            /// The code as it is on the wire.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Other(name) => name,
                }
            }
        }

        impl From<String> for ErrorCode {
            fn from(name: String) -> Self {
                match name.as_str() {
                    $($name => Self::$variant,)*
                    _ => Self::Other(name),
                }
            }
        }
    };
}

error_codes! {
    ParseError "PARSE_ERROR" "The line is not a JSON object, or is too long or too deeply nested.";
    MissingMethod "MISSING_METHOD" "The request has no `method`.";
    UnknownMethod "UNKNOWN_METHOD" "No method has that name.";
    UnknownAction "UNKNOWN_ACTION" "No edit has that name.";
    MissingParam "MISSING_PARAM" "A required parameter is absent.";
    InvalidParam "INVALID_PARAM" "A parameter is unknown, of the wrong type or past a limit.";
    NotFound "NOT_FOUND" "No such project, symbol, child, slot, wire or keyframe. Also a missing child id.";
    Ambiguous "AMBIGUOUS" "A name fits more than one thing; the detail lists them.";
    NoComposition "NO_COMPOSITION" "No project is open.";
    NoOutput "NO_OUTPUT" "There is nothing to show.";
    TypeMismatch "TYPE_MISMATCH" "The two slots carry different types.";
    Cycle "CYCLE" "The wire would close a loop, or a symbol would contain itself.";
    NotBypassable "NOT_BYPASSABLE" "The operator's first input and first output do not share a type that can pass.";
    ReadOnly "READ_ONLY" "The symbol is built in and cannot be edited.";
    OpenFailed "OPEN_FAILED" "The project cannot be read.";
    CreateFailed "CREATE_FAILED" "The project cannot be made.";
    SaveFailed "SAVE_FAILED" "A file cannot be written. The old files are kept.";
    Conflict "CONFLICT" "The files changed on disk while there were unsaved edits. Both versions survive.";
    CompileFailed "COMPILE_FAILED" "An operator's source has errors, listed in `diagnostics`.";
    ScreenshotFailed "SCREENSHOT_FAILED" "The picture cannot be drawn or written.";
    NothingToFocus "NOTHING_TO_FOCUS" "The graph has nothing to frame.";
    BadPath "BAD_PATH" "An export cannot go to that path.";
    BadDuration "BAD_DURATION" "An export's duration is missing or out of range.";
    RenderNotReady "RENDER_NOT_READY" "An export cannot start now.";
    InvalidState "INVALID_STATE" "The request makes no sense now, such as stopping a recording that never started.";
    Forbidden "FORBIDDEN" "The connection comes from another user of the machine.";
    LimitExceeded "LIMIT_EXCEEDED" "The server is at a stated limit, such as its number of connections.";
    InternalError "INTERNAL_ERROR" "A fault in the server.";
}

impl From<ErrorCode> for String {
    fn from(code: ErrorCode) -> Self {
        code.as_str().to_owned()
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
