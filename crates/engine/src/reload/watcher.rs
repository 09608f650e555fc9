//! Notices saves in a project's folder. It sleeps until the system reports one.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::Waker;
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use tiller_project::{ASSETS_FOLDER, OPERATORS_FOLDER, PROJECT_FILE};

/// An editor saves in several steps. The files count as saved once they have been left alone this long.
const QUIET: Duration = Duration::from_millis(25);
/// A file that is written without pause holds the others back no longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

enum Message {
    Changed,
    Stop,
}

/// Watches until it is dropped.
pub(super) struct Watcher {
    folder: PathBuf,
    has_change: Arc<AtomicBool>,
    messages: Sender<Message>,
}

impl Watcher {
    /// Calls `waker` after each save. Watching begins on another thread, and counts as a save, since it may have missed one.
    pub fn start(folder: &Path, waker: Waker) -> Self {
        let (messages, inbox) = mpsc::channel();
        let watcher = Self { folder: folder.to_owned(), has_change: Arc::default(), messages };
        let (folder, has_change, messages) =
            (watcher.folder.clone(), watcher.has_change.clone(), watcher.messages.clone());
        let warn = |error: &dyn std::fmt::Display| {
            tracing::warn!("Saved files are picked up only by 'reload': {error}")
        };
        let report = move || {
            has_change.store(true, Ordering::Release);
            waker.wake_by_ref();
        };
        let run =
            move || watch(&folder, messages, &inbox, report).unwrap_or_else(|error| warn(&error));
        if let Err(error) = std::thread::Builder::new().name("watch".into()).spawn(run) {
            warn(&error);
        }
        watcher
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether anything was saved since the last call.
    pub fn take_change(&self) -> bool {
        self.has_change.swap(false, Ordering::Acquire)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
    }
}

fn watch(
    folder: &Path,
    messages: Sender<Message>,
    inbox: &Receiver<Message>,
    report: impl Fn(),
) -> notify::Result<()> {
    let folder = folder.canonicalize()?;
    let watched = [OPERATORS_FOLDER, ASSETS_FOLDER, PROJECT_FILE].map(|name| folder.join(name));
    let subfolders = watched[..2].to_vec();
    let on_event = move |event: notify::Result<Event>| {
        let is_ours = |event: Event| {
            event.need_rescan()
                || event.paths.iter().any(|path| watched.iter().any(|root| path.starts_with(root)))
        };
        if event.map_or(true, is_ours) {
            _ = messages.send(Message::Changed);
        }
    };
    // Reading is left out, or each reload would cause the next.
    let mut watcher =
        RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
    // Folders are watched, not files, so that a save by renaming is seen. The journal's is left out, as every edit writes there.
    watcher.watch(&folder, RecursiveMode::NonRecursive)?;
    loop {
        for subfolder in &subfolders {
            // It may not exist yet, or have been replaced. Its coming is a change in the project's folder.
            _ = watcher.watch(subfolder, RecursiveMode::Recursive);
        }
        report();
        let Ok(Message::Changed) = inbox.recv() else { return Ok(()) };
        let first = Instant::now();
        while first.elapsed() < LONGEST_WAIT {
            match inbox.recv_timeout(QUIET) {
                Ok(Message::Changed) => {}
                Ok(Message::Stop) => return Ok(()),
                Err(_) => break,
            }
        }
    }
}
