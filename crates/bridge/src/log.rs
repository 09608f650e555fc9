//! The ring of recent log entries.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tiller_protocol::{Counters, GetLogTail, LogEntry, LogLevel, LogTail};
use uuid::Uuid;

const DEFAULT_PAGE: i64 = 200;
const MAX_MESSAGE_BYTES: usize = 16 << 10;

/// The newest log entries. Clones share them, and any thread may write.
///
/// It is a `tracing` layer. The fields `source` (an operator's id), `command` and `origin_command` (both `u64`), on an
/// event or on a span around it, become the entry's `sourceId`, `commandId` and `originCommand`.
#[derive(Clone, Debug)]
pub struct Log(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    entries: Mutex<VecDeque<LogEntry>>,
    frame: AtomicU64,
    structure_version: AtomicU64,
    instance_id: Uuid,
}

impl Default for Log {
    fn default() -> Self {
        Self(Arc::new(Shared {
            entries: Mutex::default(),
            frame: AtomicU64::default(),
            structure_version: AtomicU64::default(),
            instance_id: Uuid::new_v4(),
        }))
    }
}

impl Log {
    /// How many entries are kept.
    pub const CAPACITY: usize = 4096;

    /// Differs for every log, and so for every run of the program.
    pub fn instance_id(&self) -> Uuid {
        self.0.instance_id
    }

    /// Sets the counters that later entries carry. The bridge does so before every request and on every turn.
    pub fn set_counters(&self, counters: Counters) {
        self.0.frame.store(counters.frame, Ordering::Relaxed);
        self.0.structure_version.store(counters.structure_version, Ordering::Relaxed);
    }

    /// Appends an entry, filling in its `seq`, time and counters. A message is cut at 16 KiB.
    pub fn push(&self, mut entry: LogEntry) {
        if entry.message.len() > MAX_MESSAGE_BYTES {
            entry.message = format!(
                "{}…",
                &entry.message[..entry.message.floor_char_boundary(MAX_MESSAGE_BYTES)]
            );
        }
        entry.time = chrono::Local::now().format("%H:%M:%S%.3f").to_string();
        entry.frame = self.0.frame.load(Ordering::Relaxed);
        entry.structure_version = self.0.structure_version.load(Ordering::Relaxed);
        let mut entries = self.entries();
        entry.seq = latest_seq(&entries) + 1;
        if entries.len() == Self::CAPACITY {
            entries.pop_front();
        }
        entries.push_back(entry);
    }

    /// The newest entry's `seq`, or -1.
    pub fn latest_seq(&self) -> i64 {
        latest_seq(&self.entries())
    }

    /// Answers `getLogTail`.
    pub fn tail(&self, query: &GetLogTail) -> LogTail {
        let since = query.since_seq.unwrap_or(-1);
        let level = query.min_level.as_deref().map_or(LogLevel::Debug, LogLevel::from_filter);
        let count = usize::try_from(query.max_count.unwrap_or(DEFAULT_PAGE)).unwrap_or(0);
        let caused = |entry: &LogEntry| {
            query.command_id.is_none()
                || [entry.command_id, entry.origin_command].contains(&query.command_id)
        };
        let ring = self.entries();
        let newer = ring.range(ring.partition_point(|entry| entry.seq <= since)..);
        let matches: Vec<_> = newer.filter(|entry| entry.level >= level && caused(entry)).collect();
        let skip = if since < 0 { matches.len().saturating_sub(count) } else { 0 };
        LogTail {
            entries: matches.into_iter().skip(skip).take(count).cloned().collect(),
            latest_seq: latest_seq(&ring),
            oldest_available_seq: ring.front().map_or(0, |entry| entry.seq),
            instance_id: Some(self.instance_id()),
        }
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<LogEntry>> {
        self.0.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn latest_seq(entries: &VecDeque<LogEntry>) -> i64 {
    entries.back().map_or(-1, |entry| entry.seq)
}
