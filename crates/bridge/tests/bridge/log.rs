//! The log ring and its `tracing` layer.

use tiller_bridge::Log;
use tiller_bridge::protocol::{Counters, GetLogTail, LogEntry, LogLevel};
use tracing_subscriber::layer::SubscriberExt;

fn seqs(log: &Log, since_seq: i64, min_level: &str, max_count: i64) -> Vec<i64> {
    let (since_seq, min_level, max_count) =
        (Some(since_seq), Some(min_level.into()), Some(max_count));
    let tail = log.tail(&GetLogTail { since_seq, min_level, max_count, ..GetLogTail::default() });
    tail.entries.iter().map(|entry| entry.seq).collect()
}

#[test]
fn the_ring_keeps_the_newest_and_filters_before_it_limits() {
    let log = Log::default();
    assert_eq!(log.tail(&GetLogTail::default()).latest_seq, -1);
    for seq in 0..5000 {
        log.push(LogEntry {
            level: if seq % 1000 == 0 { LogLevel::Error } else { LogLevel::Info },
            ..LogEntry::default()
        });
    }
    let tail = log.tail(&GetLogTail::default());
    assert_eq!(
        (tail.entries.len(), tail.oldest_available_seq, tail.latest_seq),
        (200, 5000 - 4096, 4999)
    );
    assert_eq!(seqs(&log, -1, "WARN", 2), [3000, 4000]);
    assert_eq!(seqs(&log, 0, "error", 2), [1000, 2000]);
    assert_eq!(seqs(&log, 4997, "anything", 9), [4998, 4999]);
    assert!(seqs(&log, -1, "debug", -1).is_empty() && seqs(&log, i64::MAX, "debug", 9).is_empty());
}

#[test]
fn a_long_message_is_cut_between_characters() {
    let log = Log::default();
    log.push(LogEntry { message: "€".repeat(100_000), ..LogEntry::default() });
    let message = &log.tail(&GetLogTail::default()).entries[0].message;
    assert!(message.len() < 17 << 10 && message.ends_with("€…"));
}

#[test]
fn entries_carry_their_causes_from_events_and_spans() {
    let (log, id) = (Log::default(), uuid::Uuid::new_v4());
    log.set_counters(Counters { frame: 4, playback_frame: 0, structure_version: 9 });
    tracing::subscriber::with_default(tracing_subscriber::registry().with(log.clone()), || {
        tracing::trace!("too fine");
        tracing::info_span!("edit", command = 7_u64, source = %id).in_scope(|| {
            tracing::warn!(size = 3, "at once");
            tracing::error!(command = 8_u64, "another's");
        });
        tracing::debug!(origin_command = Some(7_u64), source = "a file", "later");
    });
    let entries = log.tail(&GetLogTail { command_id: Some(7), ..GetLogTail::default() }).entries;
    let [at_once, later] = &entries[..] else { panic!("{entries:?}") };
    assert_eq!(
        (&*at_once.message, at_once.level, at_once.source_id),
        ("at once size=3", LogLevel::Warning, Some(id))
    );
    assert_eq!(
        (at_once.seq, at_once.frame, at_once.structure_version, at_once.time.len()),
        (0, 4, 9, 12)
    );
    assert_eq!(
        (&*later.message, later.command_id, later.origin_command),
        ("later source=\"a file\"", None, Some(7))
    );
}
