//! Files that requests write.

use std::io;
use std::path::{Path, PathBuf};

use tiller_protocol::Error;

use crate::Result;

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
    })
}

/// The absolute path that `field` gives. Its extension is checked, so that no other kind of file is overwritten.
pub(crate) fn output_path(field: &str, text: &str, extensions: &[&str]) -> Result<PathBuf> {
    if text.trim().is_empty() {
        return Err(Error::missing_param(format!("'{field}' is empty.")));
    }
    let path = std::path::absolute(text).ok().filter(|path| has_extension(path, extensions));
    path.ok_or_else(|| {
        Error::invalid_param(format!(
            "'{field}' must end in .{}, and '{text:.200}' does not.",
            extensions.join(" or .")
        ))
    })
}

/// A file that takes its name only once it is whole. Dropping it before then removes it.
pub(crate) struct Unfinished {
    pub file: tempfile::NamedTempFile,
    path: PathBuf,
}

impl Unfinished {
    /// Starts the file, making missing folders.
    pub fn new(path: &Path) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        let create = |path: &Path| std::fs::File::create_new(path);
        let file =
            tempfile::Builder::new().prefix(".tiller-").suffix(".part").make_in(folder, create)?;
        Ok(Self { file, path: path.to_owned() })
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.persist(self.path).map(drop).map_err(|failure| failure.error)
    }
}

/// Writes a whole file, or nothing.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    prepare(path)?(bytes)
}

/// Does the part of [`write`] that needs no content, and returns the rest.
pub(crate) fn prepare(path: &Path) -> io::Result<impl FnOnce(&[u8]) -> io::Result<()>> {
    let failed = |error| io::Error::other(format!("cannot write {}: {error}", path.display()));
    let mut unfinished = Unfinished::new(path).map_err(failed)?;
    Ok(move |bytes: &[u8]| {
        let written = io::Write::write_all(&mut unfinished.file, bytes);
        written.and_then(|()| unfinished.finish()).map_err(failed)
    })
}
