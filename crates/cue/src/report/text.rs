//! The report in the terminal.

use std::time::Duration;

use crate::{CueOutcome, Failure, StepOutcome, Totals, Verdict};

const MAX_LOG_LINES: usize = 20;

/// A line for the cue, then every step that did not simply pass. `verbose` adds the checks that did.
pub fn cue_text(cue: &CueOutcome, verbose: bool) -> String {
    let mark = if cue.passed() { "ok  " } else { "FAIL" };
    let (totals, seconds) = (Totals::of([cue]), cue.duration.as_secs_f64());
    let mut text = format!("{mark} {}  {totals}  {seconds:.2} s\n", cue.path.display());
    for step in &cue.steps {
        let name = step
            .check
            .as_ref()
            .map_or(String::new(), |check| format!(" {} {}", check.id, check.label));
        let lines = match &step.verdict {
            Verdict::Passed if verbose && step.check.is_some() => format!("passed{name}"),
            Verdict::Passed => continue,
            Verdict::Updated(file) => format!("updated{name}: {}", file.display()),
            Verdict::Ignored(failure) => {
                format!("ignored{name}\n  {}: {}", step.at, failure.summary)
            }
            Verdict::Failed(failure) => {
                format!("failed{name}\n{}", indented(&details(step, failure)))
            }
        };
        text += &indented(&lines);
    }
    // Replies and log lines must not be able to drive the terminal.
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

/// The last line of a run.
pub fn summary(cues: &[CueOutcome], duration: Duration) -> String {
    let totals = Totals::of(cues);
    let verdict = if totals.failed_cues == 0 { "PASSED" } else { "FAILED" };
    let good = totals.cues - totals.failed_cues;
    format!(
        "{verdict}: {good} of {} cues ok; checks: {totals}; {:.2} s",
        totals.cues,
        duration.as_secs_f64()
    )
}

/// Where a step failed, what was expected and found, and what the editor logged meanwhile.
pub(super) fn details(step: &StepOutcome, failure: &Failure) -> String {
    let mut text = format!("{}: {}\n", step.at, failure.summary);
    if step.check.is_none() && !step.text.is_empty() {
        text += &format!("    step: {}\n", crate::clipped(step.text.clone(), 300));
    }
    if let Some((expected, actual)) = &failure.mismatch {
        text +=
            &format!("expected: {expected}\n  actual: {}\n", actual.replace('\n', "\n          "));
    }
    let skipped = step.logs.len().saturating_sub(MAX_LOG_LINES);
    if skipped > 0 {
        text += &format!("     log: ({skipped} earlier lines)\n");
    }
    text.extend(step.logs.iter().skip(skipped).map(|line| format!("     log: {line}\n")));
    text
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}
