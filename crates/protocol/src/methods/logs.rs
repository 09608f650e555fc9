//! The log.

use uuid::Uuid;

use crate::Nullable;

params! {
    /// Reads the newest log entries, of which 4096 are kept. It filters first, then limits.
    pub struct GetLogTail {
        /// Return the oldest entries with a greater `seq`; if the page is full, go on from its last. Default: -1,
        /// the newest entries.
        pub since_seq: Option<i64>,
        /// `info`, `warning` (or `warn`) or `error`, in any case. Anything else means `debug`, the default.
        pub min_level: Option<String>,
        /// The most entries to return. Default: 200.
        pub max_count: Option<i64>,
        /// Only what this edit caused: at once, in the evaluation it dirtied, or in background work.
        pub command_id: Option<u64>,
    }
}

choices! {
    /// How serious a log entry is.
    pub enum LogLevel { Debug, Info, Warning, Error }
}

impl LogLevel {
    /// The level that a `minLevel` parameter names.
    pub fn from_filter(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "info" => Self::Info,
            "warning" | "warn" => Self::Warning,
            "error" => Self::Error,
            _ => Self::Debug,
        }
    }
}

results! {
    /// The result of `getLogTail`.
    pub struct LogTail {
        /// The entries, oldest first.
        pub entries: Vec<LogEntry>,
        /// The newest entry's `seq`, or -1 when the log is empty.
        pub latest_seq: i64,
        /// The oldest `seq` that is still kept.
        pub oldest_available_seq: i64,
        /// As in `getVersion`. When it changes, `seq` has started again from 0.
        pub instance_id: Option<Uuid>,
    }

    /// One line of the log.
    pub struct LogEntry {
        /// Its number, from 0.
        pub seq: i64,
        /// The local time, as `HH:mm:ss.fff`.
        pub time: String,
        /// How serious it is.
        pub level: LogLevel,
        /// The text.
        pub message: String,
        /// The operator that it is about.
        pub source_id: Nullable<Uuid>,
        /// The frame in which it was written.
        pub frame: u64,
        /// The edit counter at that time.
        pub structure_version: u64,
        /// The edit that caused it.
        pub command_id: Option<u64>,
        /// The edit that started the background work that caused it.
        pub origin_command: Option<u64>,
    }
}
