//! Named moments of a cue, and metrics measured against them.

use serde_json::{Value, json};

use super::Player;
use crate::Failure;
use crate::language::{Capture, Expectations};
use crate::picture::Picture;

/// What an editor could not give fails only the checks that need it.
pub(super) struct Snapshot {
    pub capture: Capture,
    pub picture: Result<Picture, Failure>,
    metrics: Result<Value, Failure>,
    pub log_seq: i64,
}

impl Player<'_> {
    pub(super) fn snapshot(&mut self, name: String, mut capture: Capture) -> Result<(), Failure> {
        capture.size = capture.size.or(self.size);
        // The picture comes first: what drawing it allocates is then no growth in later metrics.
        let picture = unless_fatal(self.take_picture(&capture))?;
        let metrics = unless_fatal(self.metrics())?;
        self.current.logs = self.log.read_new(&mut self.link)?;
        self.snapshots
            .insert(name, Snapshot { capture, picture, metrics, log_seq: self.log.latest_seq() });
        Ok(())
    }

    pub(super) fn named_snapshot(&self, name: &str) -> Result<&Snapshot, Failure> {
        self.snapshots
            .get(name)
            .ok_or_else(|| Failure::new(format!("no earlier step took a snapshot named `{name}`")))
    }

    pub(super) fn check_metrics(
        &mut self,
        expect: &Expectations,
        since: Option<&str>,
    ) -> Result<(), Failure> {
        let now = self.metrics()?;
        let Some(name) = since else { return expect.check(&now) };
        let before = self.named_snapshot(name)?.metrics.as_ref().map_err(Failure::clone)?;
        expect.check(&change(before, &now)).map_err(|failure| Failure {
            summary: format!("since `{name}`, the change in {}", failure.summary),
            ..failure
        })
    }

    fn metrics(&mut self) -> Result<Value, Failure> {
        let metrics = self.link.call(json!({"method": "getMetrics"}))?;
        self.keep_reply(&metrics);
        Ok(metrics)
    }
}

fn unless_fatal<T>(result: Result<T, Failure>) -> Result<Result<T, Failure>, Failure> {
    match result {
        Err(failure) if failure.fatal => Err(failure),
        result => Ok(result),
    }
}

/// `now` with each number replaced by how much it grew. What `before` lacks counts from zero.
fn change(before: &Value, now: &Value) -> Value {
    match (now, now.as_i64().zip(before.as_i64())) {
        (_, Some((now, before))) => now.saturating_sub(before).into(),
        (Value::Number(now), _) => {
            (now.as_f64().unwrap_or_default() - before.as_f64().unwrap_or_default()).into()
        }
        (Value::Object(fields), _) => {
            fields.iter().map(|(key, now)| (key.clone(), change(&before[key], now))).collect()
        }
        _ => now.clone(),
    }
}
