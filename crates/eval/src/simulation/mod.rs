//! State between frames.
//!
//! State is a value. An operator reads it from the [`Moment`] that it is evaluated in, and returns the next state with
//! its result. Only a step makes that the state of a new moment, so looking changes nothing, and a checkpoint is a clone.

mod memory;
mod seek;
mod stateful;
mod step;

use glam::UVec2;
use tiller_graph::SymbolId;

pub use memory::StateKey;
pub(crate) use memory::{Kept, Memory, Writes};
pub use seek::{MAX_SIMULATED_SECONDS, Seek, Seeker, TooFarToSimulate};
pub(crate) use stateful::{StatefulChildren, is_stateful};

use crate::Target;

/// Frame steps in a second.
pub const FRAME_RATE: f64 = 60.0;

/// A time, and the state that the frames before it left. The default is the start.
#[derive(Clone, Default)]
pub struct Moment {
    pub bars: f64,
    pub(crate) memory: Memory,
}

impl Moment {
    /// A time with no state behind it.
    pub fn without_history(bars: f64) -> Self {
        Self { bars, memory: Memory::default() }
    }
}

/// What a frame step evaluates: the shown output, and every chain of the root graph with state in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub root: SymbolId,
    pub shown: Option<Target>,
    pub resolution: UVec2,
}

impl Stage {
    /// The stage of an output's root graph, with that output shown.
    pub fn showing(target: &Target, resolution: UVec2) -> Self {
        Self { root: target.root, shown: Some(target.clone()), resolution }
    }
}

fn frames_per_bar(bpm: f64) -> f64 {
    FRAME_RATE * 240.0 / bpm
}

/// A count of frames, made whole if it misses a whole one only by rounding.
fn snap(frames: f64) -> f64 {
    if (frames - frames.round()).abs() < 1e-6 { frames.round() } else { frames }
}

/// The time one frame after `bars`. Sums of these land exactly on the times that a seek steps through.
pub fn next_frame(bars: f64, bpm: f64, speed: f64) -> f64 {
    snap(bars * frames_per_bar(bpm) + speed) / frames_per_bar(bpm)
}
