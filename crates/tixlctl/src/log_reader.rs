//! Reading the log from where one left off, across restarts of the editor.

use serde::{Deserialize, Serialize};
use tiller_client::{Error, LOG_CAPACITY, Session};
use tiller_protocol::{GetLogTail, LogEntry, LogLevel, LogTail};
use uuid::Uuid;

/// The names of the levels to filter by. The protocol itself takes any other name for `debug`.
pub const LEVELS: [&str; 5] = ["debug", "info", "warn", "warning", "error"];

/// The last entry that was read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    seq: Option<i64>,
    instance: Option<Uuid>,
    /// TiXL has no instance id, so a restart shows in this entry's time having changed.
    time: Option<String>,
}

/// Which entries to keep.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    pub min_level: LogLevel,
    pub command_id: Option<u64>,
}

/// A stretch of the log, and what is missing from it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    #[serde(flatten)]
    pub tail: LogTail,
    /// Whether the editor is not the one that was read last time.
    pub restarted: bool,
    /// Unread entries that the editor's ring had already dropped.
    pub lost: i64,
    /// Older matching entries that were left out to keep within the limit.
    pub omitted: usize,
}

impl Excerpt {
    /// Keeps only the newest `count` entries.
    pub fn limit(mut self, count: usize) -> Self {
        self.omitted = self.tail.entries.len().saturating_sub(count);
        self.tail.entries.drain(..self.omitted);
        self
    }
}

impl Cursor {
    /// A cursor at the end of the log.
    pub fn at_end(session: &mut Session) -> Result<Self, Error> {
        Ok(Self::after(&session.call(&GetLogTail { max_count: Some(1), ..Default::default() })?))
    }

    /// Everything after the cursor that passes the filter. The cursor moves to the end.
    pub fn read(&mut self, session: &mut Session, filter: Filter) -> Result<Excerpt, Error> {
        let mut fetch = |since_seq| {
            session.call(&GetLogTail {
                since_seq,
                max_count: Some(LOG_CAPACITY),
                min_level: None,
                command_id: filter.command_id,
            })
        };
        // The entry at the cursor is fetched again, to recognise it.
        let mut tail = fetch(self.seq.map(|seq| seq.saturating_sub(1)))?;
        let restarted = self.is_from_another_run(&tail);
        if restarted {
            tail = fetch(None)?;
        }
        let first_unread = self.seq.filter(|_| !restarted).map_or(0, |seq| seq.saturating_add(1));
        *self = Self::after(&tail);
        tail.entries.retain(|entry| entry.seq >= first_unread && entry.level >= filter.min_level);
        Ok(Excerpt {
            restarted,
            lost: tail.oldest_available_seq.saturating_sub(first_unread).max(0),
            omitted: 0,
            tail,
        })
    }

    fn after(tail: &LogTail) -> Self {
        let time = find(tail, tail.latest_seq).map(|entry| entry.time.clone());
        Self { seq: Some(tail.latest_seq), instance: tail.instance_id, time }
    }

    fn is_from_another_run(&self, tail: &LogTail) -> bool {
        self.seq.is_some_and(|seq| {
            let differs = find(tail, seq)
                .zip(self.time.as_ref())
                .is_some_and(|(entry, time)| entry.time != *time);
            tail.instance_id != self.instance || tail.latest_seq < seq || differs
        })
    }
}

fn find(tail: &LogTail, seq: i64) -> Option<&LogEntry> {
    tail.entries.iter().find(|entry| entry.seq == seq)
}
