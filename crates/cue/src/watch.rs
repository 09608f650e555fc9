//! Waits for the files of a run to change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{Interrupt, Job, Location};

/// Saving a file takes several events; they count as one change when this long passes after the last.
const QUIET: Duration = Duration::from_millis(100);

/// Watches folders for changes other than to the run's own reports.
pub struct Watch {
    watcher: RecommendedWatcher,
    changes: Receiver<()>,
}

impl Watch {
    /// Starts with no folders. Changes to `outputs` never count.
    pub fn new(outputs: &[&Path]) -> notify::Result<Self> {
        let outputs: Vec<PathBuf> =
            outputs.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        let (sender, changes) = channel();
        let counts = move |path: &PathBuf| {
            let is_private = path
                .components()
                .any(|part| part.as_os_str() == ".git" || part.as_os_str() == ".tiller");
            !is_private && !outputs.iter().any(|output| output.starts_with(path))
        };
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(&counts)) {
                // The receiver goes away together with the watcher.
                let _ = sender.send(());
            }
        })?;
        Ok(Self { watcher, changes })
    }

    /// Adds a folder, or the folder of a file, with all that is under it.
    pub fn add(&mut self, path: &Path) -> notify::Result<()> {
        let folder =
            if path.is_dir() { std::path::absolute(path)? } else { Location::whole(path).folder() };
        self.watcher.watch(&folder, RecursiveMode::Recursive)
    }

    /// Adds the folders of the files that these cues include.
    pub fn add_includes(&mut self, jobs: &[Job]) -> notify::Result<()> {
        let steps = jobs.iter().flat_map(|job| &job.cue).flat_map(|cue| cue.all_steps());
        let folders: std::collections::HashSet<_> = steps.map(|step| step.at.folder()).collect();
        folders.iter().try_for_each(|folder| self.add(folder))
    }

    /// Blocks until something has changed since the last call. Returns false when interrupted instead.
    pub fn wait(&self, interrupt: &Interrupt) -> bool {
        let mut changed = false;
        while !interrupt.is_raised() {
            match self.changes.recv_timeout(QUIET) {
                Ok(()) => changed = true,
                Err(_) if changed => return true,
                Err(_) => {}
            }
        }
        false
    }
}
