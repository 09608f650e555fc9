//! What can go wrong with a project's files.

use std::io;
use std::path::{Path, PathBuf};

use crate::format::VERSION;

/// Why a project cannot be found, read, made or saved.
#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    /// No project has that name or path.
    #[error("{0}")]
    NotFound(String),
    /// A prefix fits several projects, which the text lists.
    #[error("{0}")]
    Ambiguous(String),
    /// The name cannot be given to a new project.
    #[error("cannot name a project '{name}': {problem}")]
    BadName { name: String, problem: String },
    /// A file is malformed. It is left as it is.
    #[error("{}:{line}:{column}: {problem}", path.display())]
    Broken { path: PathBuf, line: usize, column: usize, problem: String },
    /// A newer Tiller wrote the file.
    #[error("{} has format version {version}, newer than this Tiller's version {VERSION}; upgrade Tiller", path.display())]
    NewerFormat { path: PathBuf, version: u64 },
    /// The file and the editor both changed. The file is untouched, and `copy` holds the editor's version.
    #[error(
        "{} changed on disk while there were unsaved edits, so it was not overwritten. The editor keeps its version, \
         and a copy is in {}. Save under a new name, or revert, save, and merge the copy into the file",
        path.display(), copy.display()
    )]
    Conflict { path: PathBuf, copy: PathBuf },
    /// The file system refused.
    #[error("cannot {action} {}: {reason}", path.display())]
    Io { action: &'static str, path: PathBuf, reason: io::Error },
}

pub(crate) type Result<T, E = ProjectError> = std::result::Result<T, E>;

/// For `map_err`: says what was being done to which path.
pub(crate) fn cannot(action: &'static str, path: &Path) -> impl Fn(io::Error) -> ProjectError {
    move |reason| ProjectError::Io { action, path: path.into(), reason }
}
