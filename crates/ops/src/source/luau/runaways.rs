//! Keeps a script that never ends from costing the editor its whole time limit in every frame.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tiller_eval::{Data, Inputs};
use tiller_graph::Value;

use super::sandbox::TIME_LIMIT;

/// The limit after a run with the same settings was stopped.
const SHORT_LIMIT: Duration = Duration::from_millis(50);
const MAX_REMEMBERED: usize = 64;

/// The inputs that are set by hand, and so stay the same from frame to frame.
type Settings = Vec<Option<Value>>;

/// The settings with which one script was stopped, and has not finished since.
#[derive(Default)]
pub struct Runaways(Mutex<Vec<Settings>>);

pub struct Run {
    pub limit: Duration,
    settings: Settings,
}

impl Runaways {
    pub fn begin(&self, inputs: &Inputs, count: usize) -> Run {
        let setting = |index| match inputs.data(index) {
            Data::Value(value) if !inputs.is_driven(index) => Some(value),
            _ => None,
        };
        let settings = (0..count).map(setting).collect();
        let limit = if self.stopped().contains(&settings) { SHORT_LIMIT } else { TIME_LIMIT };
        Run { limit, settings }
    }

    pub fn end(&self, run: Run, ran_away: bool) {
        let mut stopped = self.stopped();
        stopped.retain(|settings| *settings != run.settings);
        if ran_away {
            stopped.truncate(MAX_REMEMBERED - 1);
            stopped.insert(0, run.settings);
        }
    }

    fn stopped(&self) -> MutexGuard<'_, Vec<Settings>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
