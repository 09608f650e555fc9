//! Compares pictures with stored ones, or stores them.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::Player;
use super::files::inside;
use crate::language::Capture;
use crate::picture::{Picture, Tolerance};
use crate::{Failure, SHRUNK_EXTENSION, Verdict};

/// Where a cue keeps its baselines, relative to its folder.
pub(crate) fn baseline_folder(cue: &Path) -> PathBuf {
    Path::new("baselines").join(cue.file_stem().unwrap_or_default())
}

impl Player<'_> {
    pub(super) fn check_baseline(
        &mut self,
        name: &str,
        capture: &Capture,
        tolerance: Option<Tolerance>,
    ) -> Result<(), Failure> {
        let file =
            inside(&self.baselines, Path::new(&format!("{}.png", name.trim_suffix(".png"))))?;
        let actual = self.take_picture(capture)?;
        let verdict = read(&file).and_then(|expected| {
            let summary = format!("the picture differs from {}", file.display());
            tolerance.unwrap_or(self.tolerance).require_same(&expected, &actual, &summary)
        });
        // Only a baseline's first use may write it, so that a second use is a real comparison.
        let is_first_use = self.claimed.insert(file.clone());
        let is_ignored =
            self.current.check.as_ref().is_some_and(|check| self.job.ignored.contains(&check.id));
        if verdict.is_ok() || !self.runner.update || !is_first_use || is_ignored {
            return verdict;
        }
        if self.borrows_baselines() {
            let note = "; a shrunk cue does not update the baselines that it borrows";
            return verdict
                .map_err(|failure| Failure { summary: failure.summary + note, ..failure });
        }
        write(&file, &actual).map_err(|why| format!("cannot write {}: {why}", file.display()))?;
        self.current.verdict = Verdict::Updated(file);
        Ok(())
    }

    /// A shrunk cue lacks steps, so its pictures are not those that its original should show.
    fn borrows_baselines(&self) -> bool {
        let cue = &self.job.path;
        cue.to_string_lossy().ends_with(&format!(".{SHRUNK_EXTENSION}"))
            && self.baselines != cue.with_file_name(baseline_folder(cue))
    }
}

fn read(file: &Path) -> Result<Picture, Failure> {
    let picture =
        std::fs::read(file).and_then(|png| Picture::decode(png).map_err(io::Error::other));
    picture.map_err(|why| match why.kind() {
        ErrorKind::NotFound => {
            Failure::new(format!("the baseline {} is missing; --update writes it", file.display()))
        }
        _ => Failure::new(format!("cannot read the baseline {}: {why}", file.display())),
    })
}

fn write(file: &Path, picture: &Picture) -> io::Result<()> {
    file.parent().map(std::fs::create_dir_all).transpose()?;
    let png = picture.compressed().map_err(io::Error::other)?;
    // In a suite from elsewhere, a baseline could be a link to any file.
    if file.is_symlink() {
        std::fs::remove_file(file)?;
    }
    std::fs::write(file, png)
}
