//! Careful reading and writing of files.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tiller_graph::{Catalog, spelling};

use crate::ProjectError;
use crate::error::{Result, cannot};
use crate::format::normalised;

const MAX_TEXT_BYTES: u64 = 256 << 20;

/// Reads UTF-8, or UTF-16 with a byte order mark.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path).map_err(cannot("read", path))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) {
        Some(offset) => Err(broken_at(
            path,
            &text,
            offset,
            "this is not UTF-8 text; save the file as UTF-8".into(),
        )),
        None => Ok(text.into_owned()),
    }
}

pub(crate) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_TEXT_BYTES {
        return Err(io::Error::other(format!(
            "it is not a plain file of at most {} MiB",
            MAX_TEXT_BYTES >> 20
        )));
    }
    fs::read(path)
}

/// The start of a file, as text. Empty if it cannot be read.
pub(crate) fn read_start(path: &Path) -> String {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(1024).read_to_end(&mut bytes)) {
        Ok(_) => encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
        Err(_) => String::new(),
    }
}

/// The error for a problem at a byte offset in a file's text.
pub(crate) fn broken_at(path: &Path, text: &str, offset: usize, problem: String) -> ProjectError {
    let before = &text[..text.floor_char_boundary(offset)];
    let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
    ProjectError::Broken {
        path: path.into(),
        line: before.matches('\n').count() + 1,
        column,
        problem,
    }
}

/// What a folder holds, by name. Empty if it cannot be read.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// The existing path that `relative` names below `folder`, ignoring case and how accents are encoded.
pub(crate) fn find_below(folder: &Path, relative: &str) -> Option<PathBuf> {
    relative.split('/').filter(|part| !part.is_empty()).try_fold(
        folder.to_owned(),
        |folder, part| {
            let other_case =
                || entries(&folder).into_iter().find(|it| spelling::same(&file_name(it), part));
            Some(folder.join(part)).filter(|path| path.exists()).or_else(other_case)
        },
    )
}

/// A git-ignored folder for what an editor keeps between saves. It is made on first use.
#[derive(Clone, Debug)]
pub(crate) struct StateFolder(pub PathBuf);

impl StateFolder {
    /// Whether writing here would land somewhere else, as it could in a project from a stranger.
    pub fn is_link(&self) -> bool {
        self.0.is_symlink()
    }

    pub fn prepare(&self) -> Result<()> {
        let prepared = if self.is_link() {
            Err(io::Error::other("it is a link"))
        } else {
            fs::create_dir_all(&self.0)
        };
        prepared.map_err(cannot("use the folder", &self.0))?;
        match File::create_new(self.0.join(".gitignore")) {
            Ok(mut file) => file.write_all(b"*\n").map_err(cannot("write in", &self.0)),
            Err(_) => Ok(()),
        }
    }

    /// Waits until no other editor is saving or recovering here, and keeps them out until the result is dropped.
    pub fn lock(&self) -> Result<Locked<'_>> {
        self.prepare()?;
        let path = self.0.join("lock");
        let file = match OpenOptions::new().write(true).create_new(true).open(&path) {
            // Opening a pipe would wait for ever.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => match path.is_file() {
                true => File::open(&path),
                false => Err(io::Error::other("it is not a plain file")),
            },
            created => created,
        };
        let file =
            file.and_then(|file| file.lock().map(|()| file)).map_err(cannot("lock", &path))?;
        Ok(Locked { folder: &self.0, lock: file })
    }
}

/// The right to write whole files through a [`StateFolder`].
pub(crate) struct Locked<'a> {
    folder: &'a Path,
    lock: File,
}

impl Locked<'_> {
    /// Replaces a file in one step: after a crash or a power cut it holds the old text or the new.
    pub fn replace(&self, path: &Path, text: &str) -> Result<()> {
        let draft = self.folder.join("draft");
        let write = || {
            let permissions = fs::metadata(path).map(|metadata| metadata.permissions()).ok();
            if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            if text.len() as u64 > MAX_TEXT_BYTES {
                let problem = format!(
                    "it would be over {} MiB, and could not be read back",
                    MAX_TEXT_BYTES >> 20
                );
                return Err(io::Error::other(problem));
            }
            let _ = fs::remove_file(&draft);
            let mut file = File::create_new(&draft)?;
            file.write_all(text.as_bytes())?;
            permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
            file.sync_all()?;
            fs::rename(&draft, path)
        };
        write().inspect_err(|_| drop(fs::remove_file(&draft))).map_err(cannot("write", path))?;
        // Not every system can sync a folder, and the file is in place either way.
        let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }

    /// Keeps a version that cannot be saved, and beside it the version that it started from, in the same layout so
    /// that the two can be compared line by line.
    pub fn keep_conflict(&self, text: &str, base: &str, catalog: &dyn Catalog) -> Result<PathBuf> {
        let path =
            self.folder.join(format!("conflict-{:08x}.json", crc32fast::hash(text.as_bytes())));
        self.replace(&path, text)?;
        let laid_out = normalised(base, catalog);
        self.replace(&path.with_extension("base.json"), laid_out.as_deref().unwrap_or(base))?;
        Ok(path)
    }
}

impl Drop for Locked<'_> {
    /// Closing is not enough while a child process that is just starting shares the descriptor.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}
