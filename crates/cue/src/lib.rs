//! Runs cue files against an editor and reports the results.
//!
//! A cue is JSON lines: protocol requests and expectations, described in `docs/cues.md`. [`select`] finds cues, a
//! [`Runner`] plays them, [`report`] presents the outcome and [`shrink`] cuts a failing cue down.

mod check;
mod interrupt;
mod language;
mod outcome;
mod picture;
mod play;
pub mod report;
mod runner;
mod sandbox;
mod select;
mod shrink;
mod watch;

pub use check::{Check, CheckId};
pub use interrupt::Interrupt;
pub use language::{Cue, CueError, Location};
pub use outcome::{Comparison, CueOutcome, Failure, LogLine, StepOutcome, Totals, Verdict};
pub use picture::Png;
pub use runner::{Runner, Target};
pub use select::{Job, SelectError, Shard, select};
pub use shrink::{SHRUNK_EXTENSION, ShrinkError, Shrunk, shrink};
pub use watch::Watch;

/// A value as one line of JSON that is short enough for a message.
fn brief(value: &impl serde::Serialize) -> String {
    clipped(serde_json::to_string(value).unwrap_or_default(), 300)
}

fn clipped(mut text: String, limit: usize) -> String {
    if text.len() > limit {
        let length = text.len();
        text.truncate(text.floor_char_boundary(limit));
        text += &format!("… ({length} bytes)");
    }
    text
}
