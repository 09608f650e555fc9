//! A cue's throwaway folder, and the copies of projects in it.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

pub(crate) const PLAYGROUND: &str = "_agentTests";
const PREFIX: &str = "tixlctl-";

/// Projects are copied when the cue first asks for them, so a cue pays only for those it uses.
pub(crate) struct Sandbox {
    root: TempDir,
    /// The folder of the user's projects, which is only ever read.
    originals: Option<PathBuf>,
    copies: HashMap<PathBuf, PathBuf>,
    /// The files and folders that the cue has written, which no copy replaces.
    pub written: Vec<PathBuf>,
}

/// Why a cue names a project.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Open,
    List,
    /// To write or reload its files.
    Change,
}

impl Sandbox {
    pub fn new(originals: Option<PathBuf>) -> io::Result<Self> {
        let root = TempDir::with_prefix(PREFIX)?;
        let sandbox = Self { root, originals, copies: HashMap::new(), written: Vec::new() };
        std::fs::create_dir(sandbox.projects())?;
        std::fs::create_dir(sandbox.scratch())?;
        Ok(sandbox)
    }

    pub fn projects(&self) -> PathBuf {
        self.root.path().join("projects")
    }

    /// A few letters and digits that differ from run to run.
    pub fn id(&self) -> String {
        self.root.path().file_name().unwrap_or_default().to_string_lossy().replace(PREFIX, "")
    }

    pub fn scratch(&self) -> PathBuf {
        self.root.path().join("tmp")
    }

    /// Copies every project that `name` might mean: a prefix, a dotted name or a display name. "" means them all.
    /// Says whether one has exactly that name.
    pub fn bring_named(&mut self, name: &str, purpose: Purpose) -> io::Result<bool> {
        let Some(originals) = self.originals.as_ref().filter(|folder| folder.is_dir()) else {
            return Ok(false);
        };
        // `add` and `show` build in the playground, and must not meet what the user happened to leave there.
        let takes_playground = match purpose {
            Purpose::Open => true,
            Purpose::List => false,
            Purpose::Change => tiller_protocol::default_projects().as_ref() != Some(originals),
        };
        let mut is_known = false;
        let name = name.to_lowercase();
        let short =
            name.split(" (").next().and_then(|dotted| dotted.rsplit('.').next()).unwrap_or(&name);
        for entry in std::fs::read_dir(originals)? {
            let entry = entry?;
            let folder = entry.file_name().to_string_lossy().to_lowercase();
            let is_meant = folder.starts_with(short) || folder.starts_with(&name);
            if is_meant && !folder.starts_with('.') && entry.path().is_dir() {
                if takes_playground || !folder.eq_ignore_ascii_case(PLAYGROUND) {
                    self.bring(&entry.path())?;
                }
                is_known |= folder == short;
            }
        }
        Ok(is_known)
    }

    /// Copies one project's folder, once, and says where the copy is.
    pub fn bring(&mut self, project: &Path) -> io::Result<PathBuf> {
        let original = project.canonicalize()?;
        if original.starts_with(self.root.path().canonicalize()?) {
            return Ok(original);
        }
        if let Some(copy) = self.copies.get(&original) {
            return Ok(copy.clone());
        }
        let name = project.file_name().or(original.file_name()).unwrap_or_default();
        let mut copy = self.projects().join(name);
        // The editor starts with an empty playground, which gives way to the user's.
        if copy.exists() && name != PLAYGROUND {
            copy = self.root.path().join(self.copies.len().to_string()).join(name);
        }
        copy_tree(&original, &copy, &self.written)?;
        self.copies.insert(original, copy.clone());
        Ok(copy)
    }
}

/// Whether a walk met a link to nothing, which is how some text editors mark a file that they have open.
pub(crate) fn is_dead_link(error: &walkdir::Error) -> bool {
    error.depth() > 0
        && error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// A walk's error as the path and what is wrong with it.
pub(crate) fn unreadable(error: walkdir::Error) -> io::Error {
    io::Error::other(match error.path().map(Path::display).zip(error.io_error()) {
        Some((path, cause)) if cause.kind() == io::ErrorKind::NotFound => {
            format!("there is no file or folder {path}")
        }
        Some((path, cause)) => format!("cannot read {path}: {cause}"),
        None => error.to_string(),
    })
}

/// Copies a file or folder, without journals and git's data. Links are followed, so no write reaches an original.
/// Files at and under `kept` stay as they are.
pub(crate) fn copy_tree(from: &Path, to: &Path, kept: &[PathBuf]) -> io::Result<()> {
    let is_kept = |file: &Path| kept.iter().any(|kept| file.starts_with(kept)) && file.exists();
    let wanted =
        |entry: &walkdir::DirEntry| entry.file_name() != ".tiller" && entry.file_name() != ".git";
    // Listed before anything is written, in case `to` lies inside `from`.
    let entries: Vec<_> =
        WalkDir::new(from).follow_links(true).into_iter().filter_entry(wanted).collect();
    for entry in entries.into_iter().filter(|entry| !entry.as_ref().is_err_and(is_dead_link)) {
        let entry = entry.map_err(unreadable)?;
        let inside = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        let target: PathBuf = to.components().chain(inside.components()).collect();
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() && !is_kept(&target) {
            // Not `fs::copy`: the copy of a read-only file must be writable.
            io::copy(&mut std::fs::File::open(entry.path())?, &mut std::fs::File::create(target)?)?;
        }
    }
    Ok(())
}
