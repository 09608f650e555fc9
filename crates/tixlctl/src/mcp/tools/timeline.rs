//! The tools that move through time and through the history.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use tiller_protocol::{self as protocol, GetContext, PumpFrames, SetPlayback, SetTime};

use super::{Link, Reply, Tool};
use crate::view;

/// Sets the clock, plays or pauses, and steps frames, in that order, then reads the clock. Headless, time moves only
/// here. To see another time, look and sheet need no clock change.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Time {
    /// Go to this time.
    time_in_secs: Option<f64>,
    /// Play or pause.
    playing: Option<bool>,
    /// Step this many frames, each 1/60 s while playing.
    frames: Option<u16>,
}

impl Tool for Time {
    const NAME: &str = "time";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let session = link.session()?;
        if self.time_in_secs.is_some() {
            session.call(&SetTime { time_in_secs: self.time_in_secs, ..Default::default() })?;
        }
        if self.playing.is_some() {
            session.call(&SetPlayback { playing: self.playing, ..Default::default() })?;
        }
        if let Some(frames) = self.frames.filter(|frames| *frames > 0) {
            session.call(&PumpFrames { count: Some(frames.into()) })?;
        }
        let clock = session.call(&GetContext {})?.time;
        let (seconds, bars) =
            (view::rounded(clock.time_in_secs), view::rounded(clock.time_in_bars));
        let state = if clock.is_playing { "playing" } else { "paused" };
        Ok(format!("{seconds} s (bar {bars} at {} BPM), {state}", clock.bpm).into())
    }
}

/// Takes back the last edit exactly, whoever made it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    /// Apply the last undone edit again instead.
    #[serde(default)]
    redo: bool,
}

impl Tool for Undo {
    const NAME: &str = "undo";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let session = link.session()?;
        // The editor reports success on an empty history. TiXL does not tell beforehand.
        let before = session.call(&GetContext {})?;
        let (word, possible) =
            if self.redo { ("redo", before.can_redo) } else { ("undo", before.can_undo) };
        anyhow::ensure!(possible || session.is_tixl()?, "there is nothing to {word}");
        let after = if self.redo {
            session.call(&protocol::Redo {})?
        } else {
            session.call(&protocol::Undo {})?
        };
        Ok(format!("done; can undo: {}, can redo: {}", after.can_undo, after.can_redo).into())
    }
}
