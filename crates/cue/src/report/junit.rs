//! The report for CI servers.

use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::text::details;
use crate::{CueOutcome, StepOutcome, Verdict};

/// JUnit XML with a suite for each cue, a case for each check, and one case, `steps`, for the cue's other steps.
pub fn junit(cues: &[CueOutcome]) -> Result<String, SerializeError> {
    let mut report = Report::new("tixlctl");
    report.add_test_suites(cues.iter().map(suite));
    // XML has no way to write these two, and the library lets them through.
    Ok(report.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

fn suite(cue: &CueOutcome) -> TestSuite {
    let name = cue.path.to_string_lossy();
    let broken = cue.failures().map(|(step, _)| step).find(|step| step.check.is_none());
    let mut steps = TestCase::new("steps", broken.map_or_else(TestCaseStatus::success, status));
    steps.set_time(
        cue.steps.iter().filter(|step| step.check.is_none()).map(|step| step.duration).sum(),
    );
    let checks = cue.steps.iter().filter_map(|step| {
        let check = step.check.as_ref()?;
        let mut case = TestCase::new(format!("{} {}", check.label, check.id), status(step));
        case.set_time(step.duration);
        Some(case)
    });
    let mut suite = TestSuite::new(&*name);
    suite.set_time(cue.duration);
    for mut case in std::iter::once(steps).chain(checks) {
        case.set_classname(&*name);
        suite.add_test_case(case);
    }
    suite
}

fn status(step: &StepOutcome) -> TestCaseStatus {
    let (mut status, failure) = match &step.verdict {
        Verdict::Passed | Verdict::Updated(_) => return TestCaseStatus::success(),
        Verdict::Failed(failure) => (TestCaseStatus::non_success(NonSuccessKind::Failure), failure),
        Verdict::Ignored(failure) => (TestCaseStatus::skipped(), failure),
    };
    status
        .set_message(format!("{}: {}", step.at, failure.summary))
        .set_description(details(step, failure));
    status
}
