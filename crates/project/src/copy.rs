//! Copying a project's files.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Result, cannot};

/// What a copy does with the links in a folder. None is followed, as one may lead anywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Links {
    Skip,
    /// Each leads to the copy of its target if there is one, and else to the same target.
    Remake,
}

/// Copies a file, or what is below a folder, except for the paths `except`, relative to `from`. It replaces nothing.
pub(crate) fn copy_tree(from: &Path, to: &Path, except: &[&Path], links: Links) -> Result<()> {
    let from = from.canonicalize().map_err(cannot("copy", from))?;
    let within = |path: &Path| {
        let relative = path.strip_prefix(&from).ok()?;
        except.iter().all(|skipped| !relative.starts_with(skipped)).then(|| relative.to_owned())
    };
    for entry in WalkDir::new(&from).into_iter().filter_entry(|it| within(it.path()).is_some()) {
        let entry = entry.map_err(|error| cannot("copy", &from)(error.into()))?;
        let (path, is_link) = (entry.path(), entry.path_is_symlink());
        let copy: PathBuf = to.iter().chain(&within(path).unwrap_or_default()).collect();
        let is_wanted = if is_link { links == Links::Remake } else { path.is_file() };
        if !is_wanted || copy.exists() {
            continue;
        }
        let make = || {
            fs::create_dir_all(copy.parent().unwrap_or(to))?;
            if !is_link {
                return io::copy(&mut File::open(path)?, &mut File::create_new(&copy)?).map(drop);
            }
            let target = path.with_file_name(fs::read_link(path)?);
            let target = target.canonicalize().unwrap_or(target);
            let up = std::iter::repeat_n(Component::ParentDir, entry.depth() - 1);
            let in_copy = within(&target)
                .map(|it| up.chain([Component::CurDir]).chain(it.components()).collect());
            link(&in_copy.unwrap_or(target), &copy, path.is_dir())
        };
        make().map_err(cannot("copy", path))?;
    }
    Ok(())
}

#[cfg(unix)]
fn link(target: &Path, path: &Path, _is_folder: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
fn link(target: &Path, path: &Path, is_folder: bool) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if is_folder { symlink_dir(target, path) } else { symlink_file(target, path) }
}
