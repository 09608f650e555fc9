//! Hot reload.

use uuid::Uuid;

use crate::{Diagnostic, Nullable};

params! {
    /// Reads a project's files again and compiles the operators that changed. Other clients are served meanwhile.
    ///
    /// On `COMPILE_FAILED` the last good version keeps running.
    pub struct Reload {
        /// The project's name or display name.
        pub project: String,
    }

    /// Lists the operators that failed to compile, newest first.
    pub struct GetShaderErrors {
        /// Forget them instead.
        #[optional]
        pub clear: bool,
        /// Include each one's source.
        #[optional]
        pub include_source: bool,
    }
}

results! {
    /// The result of `reload`.
    pub struct Reloaded {
        /// How long it took.
        pub duration_seconds: f64,
        /// The operators that were compiled.
        pub compiled: Vec<String>,
        /// Values and wires whose slot is gone. They return if the slot does.
        pub stranded: Vec<Stranded>,
        /// What was not taken from the files, and why.
        #[optional]
        pub warnings: Vec<String>,
    }

    /// What was set on a slot that no longer exists.
    pub struct Stranded {
        /// The graph that the operator is in.
        pub composition_id: Uuid,
        /// The operator.
        pub child_id: Uuid,
        /// The slot's last known name, or else its id.
        pub slot: String,
        /// Whether a value or keyframes were set on it.
        pub has_value: bool,
        /// How many wires it had.
        pub wires: usize,
    }

    /// The result of `getShaderErrors`.
    pub struct ShaderErrors {
        /// The number of failures.
        pub count: usize,
        /// The failures.
        pub failures: Vec<ShaderFailure>,
        /// With `clear`: how many were forgotten.
        pub cleared: Option<usize>,
    }

    /// An operator that failed to compile.
    pub struct ShaderFailure {
        /// When, in local time.
        pub time: String,
        /// The operator's name.
        pub name: String,
        /// The shader's entry point.
        pub entry_point: String,
        /// The errors as text.
        pub reason: String,
        /// The project and operator that own the source.
        pub owner_path: Nullable<String>,
        /// The operator's symbol id.
        pub owner_id: Nullable<Uuid>,
        /// The source file.
        pub source_path: Nullable<String>,
        /// Its number of lines.
        pub source_line_count: usize,
        /// Its text, with `includeSource`.
        pub source: Option<String>,
        /// The errors as data.
        pub diagnostics: Vec<ShaderDiagnostic>,
    }

    /// A compiler's message, in the shape that TiXL gives it.
    pub struct ShaderDiagnostic {
        /// False for a warning.
        pub is_error: bool,
        /// The file's path.
        pub file: String,
        /// The line, from 1.
        pub line: u32,
        /// The column, from 1.
        pub column: u32,
        /// The message.
        pub text: String,
    }
}

impl From<Diagnostic> for ShaderDiagnostic {
    fn from(Diagnostic { file, line, column, message }: Diagnostic) -> Self {
        Self { is_error: true, file, line, column, text: message }
    }
}
