//! Log entries as lines.

use tiller_client::Session;
use tiller_protocol::LogEntry;

use super::Labels;
use crate::log_reader::Excerpt;

/// One line for each entry: time, level, operator, message and the command that caused it.
pub fn log_lines(session: &mut Session, entries: &[LogEntry]) -> Vec<String> {
    let labels = Labels::fetch(session, entries.iter().any(|entry| entry.source_id.is_some()));
    let line = |entry: &LogEntry| {
        let source = entry.source_id.map_or_default(|id| format!("{}: ", labels.title(id)));
        let cause = entry
            .command_id
            .or(entry.origin_command)
            .map_or_default(|id| format!(" [command {id}]"));
        let (level, message) =
            (format!("{:?}", entry.level), entry.message.replace('\n', "\n    "));
        format!("{} {level:7} {source}{message}{cause}", entry.time)
    };
    entries.iter().map(line).collect()
}

/// What a reader must know about the gaps before these entries. `limit` names the option that sets the limit.
pub fn log_notes(excerpt: &Excerpt, limit: &str) -> Vec<String> {
    let Excerpt { restarted, lost, omitted, .. } = *excerpt;
    let notes = [
        restarted.then(|| {
            "the editor has restarted since the last read; this is its new log".to_owned()
        }),
        (lost > 0).then(|| {
            format!("the log overflowed: {lost} entries were lost before they could be read")
        }),
        (omitted > 0)
            .then(|| format!("{omitted} older entries are left out; raise {limit} to see them")),
    ];
    notes.into_iter().flatten().map(|note| format!("note: {note}")).collect()
}
