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
}

impl Sandbox {
    pub fn new(originals: Option<PathBuf>) -> io::Result<Self> {
        let sandbox =
            Self { root: TempDir::with_prefix(PREFIX)?, originals, copies: HashMap::new() };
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
    pub fn bring_named(&mut self, name: &str) -> io::Result<bool> {
        let Some(originals) = self.originals.as_ref().filter(|folder| folder.is_dir()) else {
            return Ok(false);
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
                self.bring(&entry.path())?;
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
        copy_tree(&original, &copy)?;
        self.copies.insert(original, copy.clone());
        Ok(copy)
    }
}

/// Whether a walk met a link to nothing, which is how some text editors mark a file that they have open.
pub(crate) fn is_dead_link(error: &walkdir::Error) -> bool {
    error.depth() > 0
        && error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// Copies a file or folder, without journals and git's data. Links are followed, so no write reaches an original.
pub(crate) fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    let wanted =
        |entry: &walkdir::DirEntry| entry.file_name() != ".tiller" && entry.file_name() != ".git";
    // Listed before anything is written, in case `to` lies inside `from`.
    let entries: Vec<_> =
        WalkDir::new(from).follow_links(true).into_iter().filter_entry(wanted).collect();
    for entry in entries.into_iter().filter(|entry| !entry.as_ref().is_err_and(is_dead_link)) {
        let entry = entry?;
        let inside = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        let target: PathBuf = to.components().chain(inside.components()).collect();
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            // Not `fs::copy`: the copy of a read-only file must be writable.
            io::copy(&mut std::fs::File::open(entry.path())?, &mut std::fs::File::create(target)?)?;
        }
    }
    Ok(())
}
