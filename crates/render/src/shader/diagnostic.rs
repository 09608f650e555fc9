//! Compile errors, placed in the file that their author wrote.

use std::fmt;

/// One compile error. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub message: String,
}

impl Diagnostic {
    /// An error at byte `offset` of `text`, which is the content of `file`.
    pub fn at(file: &str, text: &str, offset: usize, message: impl Into<String>) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            file: file.to_owned(),
            line: before.matches('\n').count() as u32 + 1,
            column: before[line_start..].chars().count() as u32 + 1,
            message: message.into(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

/// Bounds the search for further errors with a compiler that stops at its first, and so has to run again and again.
pub struct ErrorSearch {
    runs_left: usize,
}

impl ErrorSearch {
    /// What the last diagnostic says when the search ends early.
    pub const GIVEN_UP: &str = "the search for errors ends here; there may be more";
    pub(super) const MAX_ERRORS: usize = 100;
    const MAX_RUNS: usize = 5000;
    /// How much code all runs may read together.
    const MAX_BYTES: usize = 16 << 20;

    pub fn in_code(code: &str) -> Self {
        Self { runs_left: (Self::MAX_BYTES / code.len().max(1)).min(Self::MAX_RUNS) }
    }

    /// Whether the compiler may run once more, now that `found` errors are known.
    pub fn may_run(&mut self, found: usize) -> bool {
        self.runs_left = self.runs_left.saturating_sub(1);
        self.runs_left > 0 && found < Self::MAX_ERRORS
    }
}
