//! Follows the editor's log, and checks it.

use serde::Deserialize;
use serde_json::{Value, json};
use tiller_client::LOG_CAPACITY;

use super::Player;
use super::link::Link;
use crate::language::Logs;
use crate::{Failure, LogLine};

const QUOTED_LINES: usize = 5;

/// Everything logged since the cue began.
#[derive(Default)]
pub(super) struct Log {
    lines: Vec<LogLine>,
    latest_seq: i64,
    /// The newest line that left the editor's ring before it could be read.
    last_lost_seq: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tail {
    entries: Vec<LogLine>,
    latest_seq: i64,
}

fn tail(link: &mut Link, since: i64, count: i64) -> Result<Tail, Failure> {
    let reply = link.call(json!({"method": "getLogTail", "sinceSeq": since, "maxCount": count}))?;
    serde_json::from_value(reply)
        .map_err(|why| Failure::fatal(format!("the reply to getLogTail is malformed: {why}")))
}

impl Log {
    pub fn skip_to_now(&mut self, link: &mut Link) -> Result<(), Failure> {
        self.latest_seq = tail(link, -1, 1)?.latest_seq;
        Ok(())
    }

    pub fn latest_seq(&self) -> i64 {
        self.latest_seq
    }

    pub fn read_new(&mut self, link: &mut Link) -> Result<Vec<LogLine>, Failure> {
        let entries = tail(link, self.latest_seq, LOG_CAPACITY)?.entries;
        if let Some((first, last)) = entries.first().zip(entries.last()) {
            if first.seq.saturating_sub(self.latest_seq) > 1 {
                self.last_lost_seq = Some(first.seq - 1);
            }
            self.latest_seq = last.seq;
        }
        self.lines.extend_from_slice(&entries);
        Ok(entries)
    }

    fn check(&self, expected: &Logs, since: i64) -> Result<(), Failure> {
        let lines = &self.lines[self.lines.partition_point(|line| line.seq <= since)..];
        let text = |line: &LogLine| Value::from(line.message.as_str());
        for (level, budget) in [("Error", expected.errors), ("Warning", expected.warnings)] {
            let found: Vec<_> = lines.iter().filter(|line| line.level == level).collect();
            if let Some(budget) = budget.filter(|&budget| found.len() > budget) {
                let summary = format!("the log has too many {}s", level.to_lowercase());
                return Err(Failure::mismatch(
                    summary,
                    format!("at most {budget}"),
                    quoted(&found),
                ));
            }
        }
        for pattern in &expected.forbid {
            let found: Vec<_> = lines.iter().filter(|line| pattern.holds(&text(line))).collect();
            if !found.is_empty() {
                return Err(Failure::mismatch(
                    format!("the log has {pattern}"),
                    "no such line",
                    quoted(&found),
                ));
            }
        }
        if let Some(pattern) =
            expected.require.iter().find(|it| !lines.iter().any(|line| it.holds(&text(line))))
        {
            let all: Vec<_> = lines.iter().collect();
            return Err(Failure::mismatch(
                format!("the log lacks {pattern}"),
                "such a line",
                quoted(&all),
            ));
        }
        let needs_every_line =
            expected.errors.or(expected.warnings).is_some() || !expected.forbid.is_empty();
        if needs_every_line && self.last_lost_seq.is_some_and(|lost| lost > since) {
            return Err(Failure::new(format!(
                "one step logged over {LOG_CAPACITY} lines, so some could not be checked"
            )));
        }
        Ok(())
    }
}

fn quoted(lines: &[&LogLine]) -> String {
    let heading = format!("{} line{}", lines.len(), if lines.len() == 1 { "" } else { "s" });
    lines.iter().take(QUOTED_LINES).fold(heading, |text, line| format!("{text}\n{line}"))
}

impl Player<'_> {
    pub(super) fn check_logs(
        &mut self,
        expected: &Logs,
        since: Option<&str>,
    ) -> Result<(), Failure> {
        self.current.logs = self.log.read_new(&mut self.link)?;
        let since = since.map(|name| self.named_snapshot(name)).transpose()?;
        self.log.check(expected, since.map_or(i64::MIN, |snapshot| snapshot.log_seq))
    }
}
