//! The report for programs.

use serde_json::{Value, json};

use crate::{CueOutcome, StepOutcome, Totals};

/// The totals, and for each cue its checks and failed steps.
pub fn json(cues: &[CueOutcome]) -> Value {
    let cue = |cue: &CueOutcome| {
        let checks = cue
            .steps
            .iter()
            .filter(|step| step.check.is_some() || step.verdict.failure().is_some());
        json!({
            "path": cue.path.to_string_lossy(),
            "ok": cue.passed(),
            "seconds": cue.duration.as_secs_f64(),
            "checks": checks.map(check).collect::<Value>(),
        })
    };
    json!({
        "ok": cues.iter().all(CueOutcome::passed),
        "totals": Totals::of(cues),
        "cues": cues.iter().map(cue).collect::<Value>(),
    })
}

fn check(step: &StepOutcome) -> Value {
    let mut entry = json!({"at": step.at.to_string(), "verdict": step.verdict.name()});
    if let Some(check) = &step.check {
        entry["id"] = check.id.to_string().into();
        entry["label"] = check.label.as_str().into();
    }
    if let Some(failure) = step.verdict.failure() {
        entry["message"] = failure.summary.as_str().into();
        entry["logs"] = step.logs.iter().map(ToString::to_string).collect();
        if let Some((expected, actual)) = &failure.mismatch {
            entry["expected"] = expected.as_str().into();
            entry["actual"] = actual.as_str().into();
        }
    }
    entry
}
