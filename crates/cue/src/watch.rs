//! Waits for the files of a run to change.

use std::collections::{HashMap, HashSet};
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
    changes: Receiver<Event>,
    /// The checksum of each file that changed during a run, or `None` if it went.
    written: HashMap<PathBuf, Option<u32>>,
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
            if let Some(mut event) = event.ok().filter(|event| !event.kind.is_access()) {
                event.paths.retain(&counts);
                // The receiver goes away together with the watcher.
                let _ = (!event.paths.is_empty()).then(|| sender.send(event));
            }
        })?;
        Ok(Self { watcher, changes, written: HashMap::new() })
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
        let folders: HashSet<_> = steps.map(|step| step.at.folder()).collect();
        folders.iter().try_for_each(|folder| self.add(folder))
    }

    /// Blocks until something has changed since the last call. Returns false when interrupted instead.
    pub fn wait(&mut self, interrupt: &Interrupt) -> bool {
        let mut changed = self.changed_during_run(interrupt);
        while !changed && !interrupt.is_raised() {
            for path in self.burst(interrupt).into_keys() {
                self.written.remove(&path);
                changed = true;
            }
        }
        !interrupt.is_raised()
    }

    /// Cues write files too, and would start themselves for ever. So a file that is as the last run left it does not
    /// count, nor does a temporary one or a folder.
    fn changed_during_run(&mut self, interrupt: &Interrupt) -> bool {
        let mut changed = false;
        for (path, was_made) in self.burst(interrupt) {
            let checksum = std::fs::read(&path).ok().map(|bytes| crc32fast::hash(&bytes));
            if checksum.is_some() || !was_made && !path.exists() {
                changed |= self.written.insert(path, checksum) != Some(checksum);
            }
        }
        changed
    }

    /// The paths that change until it is quiet, each with whether it began by being made.
    fn burst(&self, interrupt: &Interrupt) -> HashMap<PathBuf, bool> {
        let mut paths = HashMap::new();
        while let Ok(Event { kind, paths: changed, .. }) = self.changes.recv_timeout(QUIET)
            && !interrupt.is_raised()
        {
            changed.into_iter().for_each(|path| _ = paths.entry(path).or_insert(kind.is_create()));
        }
        paths
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_writes_what_it_wrote_before_does_not_start_another() {
        let (folder, interrupt) = (tempfile::tempdir().unwrap(), Interrupt::default());
        let mut watch = Watch::new(&[]).unwrap();
        watch.add(folder.path()).unwrap();
        let mut run = |text: &str| {
            std::fs::write(folder.path().join("a.part"), text).unwrap();
            std::fs::rename(folder.path().join("a.part"), folder.path().join("a.png")).unwrap();
            watch.changed_during_run(&interrupt)
        };
        for text in ["red", "blue"] {
            // However late the system tells of it.
            assert!((0..100).any(|_| run(text)));
            assert!((0..100).any(|_| !run(text)));
        }
    }
}
