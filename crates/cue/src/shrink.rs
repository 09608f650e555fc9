//! Cuts a failing cue down to the steps that still fail the same way.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::language::{Kind, Step};
use crate::play::baseline_folder;
use crate::select::ignore_list;
use crate::{Cue, CueError, CueOutcome, Failure, Job, Location, Png, Runner, StepOutcome};

/// How the name of a shrunk cue ends.
pub const SHRUNK_EXTENSION: &str = "min.cue";

/// Why a cue was not shrunk.
#[derive(Debug, thiserror::Error)]
pub enum ShrinkError {
    #[error(transparent)]
    Unreadable(#[from] CueError),
    #[error("{} passes, so there is nothing to shrink", .0.display())]
    Passes(PathBuf),
    #[error("{0}: the cue does not fail the same way twice, so it cannot be shrunk: {1}")]
    Flaky(Location, String),
    #[error(transparent)]
    NoEditor(#[from] tiller_client::Error),
    #[error("interrupted")]
    Interrupted,
}

/// The smallest cue found.
#[derive(Debug)]
pub struct Shrunk {
    /// The text of a cue file for the original's folder.
    pub text: String,
    pub steps_before: usize,
    pub steps_after: usize,
    /// The failure that both cues share.
    pub summary: String,
}

/// Shrinks towards the cue's first failure that is not ignored. `progress` hears the number of steps after each trial.
pub fn shrink(
    runner: &Runner,
    path: &Path,
    mut progress: impl FnMut(usize),
) -> Result<Shrunk, ShrinkError> {
    let (cue, ignored) = (Cue::load(path)?, ignore_list(path)?);
    let with = |steps: &[Step]| Cue { path: path.to_owned(), steps: steps.to_vec() };
    let play = |steps: &[Step]| runner.run_one(&Job::whole(with(steps), ignored.clone()));
    let mut outcome = play(&cue.steps);
    if let Some(error) = outcome.no_editor.take() {
        return Err(error.into());
    }
    let (step, failure) =
        outcome.failures().next().ok_or_else(|| ShrinkError::Passes(path.to_owned()))?;
    let symptom = Symptom::of(step, failure);
    let mut still_fails = |steps: &[Step]| {
        let fails = !runner.interrupt.is_raised() && symptom.shows_in(&play(steps));
        if fails {
            progress(with(steps).all_steps().len());
        }
        fails
    };
    let smallest = still_fails(&cue.steps).then(|| reduce(cue.steps.clone(), &mut still_fails));
    if runner.interrupt.is_raised() {
        return Err(ShrinkError::Interrupted);
    }
    let smallest = with(
        &smallest.ok_or_else(|| ShrinkError::Flaky(step.at.clone(), failure.summary.clone()))?,
    );
    Ok(Shrunk {
        text: text_of(&smallest),
        steps_before: cue.all_steps().len(),
        steps_after: smallest.all_steps().len(),
        summary: failure.summary.clone(),
    })
}

/// What makes two failures the same: the step, the message, and the wrong value or picture.
#[derive(PartialEq)]
struct Symptom {
    at: Location,
    message: String,
    picture: Option<Png>,
}

impl Symptom {
    fn of(step: &StepOutcome, failure: &Failure) -> Self {
        static RUN_SPECIFIC: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|port \d+|tixlctl-\w+|Replay\d+_\w+",
            )
            .expect("the pattern is valid")
        });
        // A leak or a log flood is the same fault after fewer repeats, and an editor's last words vary.
        let is_amount = failure.fatal
            || step.text.contains(r#""metrics":"#)
            || step.text.contains(r#""logs":"#);
        let mismatch = failure.mismatch.as_ref().filter(|_| !is_amount);
        Self {
            at: step.at.clone(),
            message: RUN_SPECIFIC
                .replace_all(&format!("{} {mismatch:?}", failure.summary), "")
                .into(),
            picture: failure.comparison.as_ref().map(|pictures| pictures.actual.clone()),
        }
    }

    fn shows_in(&self, outcome: &CueOutcome) -> bool {
        outcome.failures().next().is_some_and(|(step, failure)| Self::of(step, failure) == *self)
    }
}

/// Removes ever smaller runs of steps, then reduces the loops, until nothing more can go.
fn reduce(mut steps: Vec<Step>, fails: &mut dyn FnMut(&[Step]) -> bool) -> Vec<Step> {
    let mut run = steps.len().div_ceil(2);
    while run > 0 {
        let before = steps.len();
        // From the end, so that a step's dependants go before it does.
        let mut end = steps.len();
        while end > 0 {
            let start = end.saturating_sub(run);
            let candidate = [&steps[..start], &steps[end..]].concat();
            if !candidate.is_empty() && fails(&candidate) {
                steps = candidate;
            }
            end = start;
        }
        if run > 1 || steps.len() == before {
            run /= 2;
        }
    }
    for index in 0..steps.len() {
        let step = steps[index].clone();
        let mut fails_with = |step: &Step| {
            fails(&[&steps[..index], std::slice::from_ref(step), &steps[index + 1..]].concat())
        };
        steps[index] = reduce_loop(step, &mut fails_with);
    }
    steps
}

fn reduce_loop(mut step: Step, fails: &mut dyn FnMut(&Step) -> bool) -> Step {
    let Kind::Loop(body) = step.kind.clone() else { return step };
    let with = |step: &Step, key: &str, value: Value| {
        let mut step = step.clone();
        step.fields.insert(key.into(), value);
        step
    };
    if let Some(mut enough) = step.fields.get("repeat").and_then(Value::as_u64) {
        let mut too_few = 0;
        while too_few + 1 < enough {
            let count = too_few.midpoint(enough);
            if fails(&with(&step, "repeat", count.into())) {
                enough = count
            } else {
                too_few = count
            }
        }
        step = with(&step, "repeat", enough.into());
    }
    if let Some(Value::Array(items)) = step.fields.get("each").cloned() {
        step = items
            .into_iter()
            .map(|item| with(&step, "each", json!([item])))
            .find(|one| fails(one))
            .unwrap_or(step);
    }
    let body =
        reduce(body, &mut |body| fails(&Step { kind: Kind::Loop(body.to_vec()), ..step.clone() }));
    Step { kind: Kind::Loop(body), ..step }
}

fn text_of(cue: &Cue) -> String {
    let uses_baselines = cue.all_steps().iter().any(|step| step.fields.contains_key("baseline"));
    let baselines = uses_baselines
        .then(|| json!({"defaults": {"baselines": baseline_folder(&cue.path).to_string_lossy()}}));
    baselines
        .into_iter()
        .chain(cue.steps.iter().map(Step::to_json))
        .map(|step| format!("{step}\n"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(steps: &[Step], method: &str) -> u64 {
        let of = |step: &Step| match &step.kind {
            Kind::Loop(body) => step.fields["repeat"].as_u64().unwrap() * count(body, method),
            _ => u64::from(step.fields["method"] == method),
        };
        steps.iter().map(of).sum()
    }

    #[test]
    fn only_the_needed_steps_and_repeats_remain() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let noise = "{method: 'noise'}\n".repeat(9);
        let leaks = "{repeat: 50, do: [{method: 'noise'}, {method: 'leak'}]}";
        std::fs::write(&file, format!("{noise}{{method: 'open'}}{noise}{leaks}{noise}")).unwrap();
        let mut cue = Cue::load(file.path()).unwrap();
        cue.steps =
            reduce(cue.steps, &mut |steps| count(steps, "open") == 1 && count(steps, "leak") >= 7);
        assert_eq!(
            text_of(&cue),
            "{\"method\":\"open\"}\n{\"repeat\":7,\"do\":[{\"method\":\"leak\"}]}\n"
        );
    }
}
