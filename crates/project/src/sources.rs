//! Where the files of an open project are, for those who follow their changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::files::has_extension;
use crate::{ASSETS_FOLDER, OPERATORS_FOLDER, PROJECT_FILE};

const TIXL_EXTENSIONS: [&str; 4] = ["t3", "t3ui", "cs", "csproj"];
/// The coarsest step in which file systems keep times.
const TIME_STEP: Duration = Duration::from_secs(2);

/// The folders that a project is read from. A built-in one has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// Those that hold its graph files, each without its subfolders.
    pub folders: BTreeSet<PathBuf>,
    /// Those of which everything counts, at any depth. They need not exist.
    pub trees: Vec<PathBuf>,
    is_tixl: bool,
}

impl Sources {
    pub(crate) fn of_folder(folder: &Path) -> Self {
        let folder = real(folder);
        let trees = [OPERATORS_FOLDER, ASSETS_FOLDER].map(|name| folder.join(name)).into();
        Self { folders: [folder].into(), trees, is_tixl: false }
    }

    /// For the TiXL project that was opened as `path`.
    pub(crate) fn of_tixl(path: &Path, media: &Path, folders: BTreeSet<PathBuf>) -> Self {
        let trees = vec![real(path).join(OPERATORS_FOLDER), real(media)];
        let folders = folders.iter().map(|folder| real(folder));
        let folders = folders.filter(|it| !trees.iter().any(|tree| it.starts_with(tree))).collect();
        Self { folders, trees, is_tixl: true }
    }

    /// Whether a change to this path, in one of the folders or trees, can change the project.
    pub fn includes(&self, path: &Path) -> bool {
        let is_graph = match self.is_tixl {
            true => {
                TIXL_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
                    || self.folders.contains(path)
                    || path.is_dir()
            }
            false => path.ends_with(PROJECT_FILE),
        };
        is_graph || self.trees.iter().any(|tree| path.starts_with(tree))
    }

    /// Whether it is worth reading again for what was saved since `time`. Only TiXL's graphs are slow enough to
    /// read that their files' times are asked first.
    pub fn may_have_changed_since(&self, time: SystemTime) -> bool {
        let folders = self.folders.iter().flat_map(|folder| WalkDir::new(folder).max_depth(1));
        let entries = folders.chain(self.trees.iter().flat_map(WalkDir::new)).flatten();
        let mut times = entries.filter_map(|entry| entry.metadata().ok()?.modified().ok());
        !self.is_tixl || times.any(|modified| modified >= time - TIME_STEP)
    }
}

/// Some systems report changes under a path's real name.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
