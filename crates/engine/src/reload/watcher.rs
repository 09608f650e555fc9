//! Notices saves in a project's folders. It sleeps until the system reports one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::Waker;
use std::time::{Duration, Instant, SystemTime};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use tiller_project::Sources;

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
    sources: Arc<Sources>,
    has_change: Arc<AtomicBool>,
    messages: Sender<Message>,
}

impl Watcher {
    /// Calls `waker` after each save. Watching begins on another thread, so it also looks for one made since `read_at`.
    pub fn start(sources: Arc<Sources>, read_at: SystemTime, waker: Waker) -> Self {
        let (messages, inbox) = mpsc::channel();
        let watcher = Self { sources, has_change: Arc::default(), messages };
        let (sources, has_change, messages) =
            (watcher.sources.clone(), watcher.has_change.clone(), watcher.messages.clone());
        let warn = |error: &dyn std::fmt::Display| {
            tracing::warn!("Saved files are picked up only by 'reload': {error}")
        };
        let report = move || {
            has_change.store(true, Ordering::Release);
            waker.wake_by_ref();
        };
        let run = move || {
            watch(&sources, read_at, messages, &inbox, report).unwrap_or_else(|error| warn(&error))
        };
        if let Err(error) = std::thread::Builder::new().name("watch".into()).spawn(run) {
            warn(&error);
        }
        watcher
    }

    pub fn sources(&self) -> &Arc<Sources> {
        &self.sources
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
    sources: &Arc<Sources>,
    read_at: SystemTime,
    messages: Sender<Message>,
    inbox: &Receiver<Message>,
    report: impl Fn(),
) -> notify::Result<()> {
    let watched = sources.clone();
    let on_event = move |event: notify::Result<Event>| {
        let is_ours = |event: Event| {
            event.need_rescan() || event.paths.iter().any(|path| watched.includes(path))
        };
        if event.map_or(true, is_ours) {
            _ = messages.send(Message::Changed);
        }
    };
    // Reading is left out, or each reload would cause the next.
    let mut watcher =
        RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
    // Folders are watched, not files, so that a save by renaming is seen. The journal's is left out, as every edit writes there.
    let mut has_seen_save = false;
    loop {
        // Any of them may have been replaced or removed, and the trees may not exist yet.
        for folder in sources.folders.iter().filter(|folder| folder.read_dir().is_ok()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        for tree in &sources.trees {
            _ = watcher.watch(tree, RecursiveMode::Recursive);
        }
        if has_seen_save || sources.may_have_changed_since(read_at) {
            report();
        }
        let Ok(Message::Changed) = inbox.recv() else { return Ok(()) };
        has_seen_save = true;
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
