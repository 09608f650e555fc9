//! What a run found.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use crate::{Check, Location, Png};

/// The outcome of one cue.
#[derive(Debug)]
pub struct CueOutcome {
    pub path: PathBuf,
    /// The steps that ran, loops unrolled.
    pub steps: Vec<StepOutcome>,
    pub duration: Duration,
    /// Why there was no editor to play it on, if that is how it failed.
    pub no_editor: Option<tiller_client::Error>,
}

/// The outcome of one run of a step.
#[derive(Debug)]
pub struct StepOutcome {
    pub at: Location,
    /// The step with its variables expanded.
    pub text: String,
    pub check: Option<Check>,
    pub verdict: Verdict,
    pub reply: Option<String>,
    /// What the editor logged while the step ran.
    pub logs: Vec<LogLine>,
    pub picture: Option<Png>,
    pub duration: Duration,
}

/// How a step ended.
#[derive(Debug)]
pub enum Verdict {
    Passed,
    /// `--update` wrote this baseline.
    Updated(PathBuf),
    Failed(Failure),
    /// It failed, and is on the ignore list.
    Ignored(Failure),
}

/// An entry of the editor's log.
#[derive(Clone, Debug, Deserialize)]
pub struct LogLine {
    pub(crate) seq: i64,
    pub level: String,
    pub message: String,
}

/// Why a step failed.
#[derive(Clone, Debug)]
pub struct Failure {
    pub summary: String,
    /// What was expected and what was found.
    pub mismatch: Option<(String, String)>,
    pub comparison: Option<Box<Comparison>>,
    /// Whether the editor is gone or out of time, so that the cue cannot go on.
    pub(crate) fatal: bool,
    /// Whether the editor closed the connection, as one that is ending does.
    pub(crate) is_cut_off: bool,
}

/// Two pictures that were meant to be the same.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub expected: Png,
    pub actual: Png,
    /// Absent when the sizes differ.
    pub difference: Option<Png>,
}

/// Counts over several cues.
#[derive(Debug, Default, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    pub cues: usize,
    pub failed_cues: usize,
    /// Checks that passed.
    pub passed: usize,
    /// Checks and other steps that failed.
    pub failed: usize,
    pub ignored: usize,
    pub updated: usize,
}

impl CueOutcome {
    /// A cue that failed before its first step.
    pub(crate) fn unplayed(path: &Path, at: Location, why: impl Display) -> Self {
        let step =
            StepOutcome { verdict: Verdict::Failed(Failure::new(why)), ..StepOutcome::new(at) };
        Self { path: path.to_owned(), steps: vec![step], duration: Duration::ZERO, no_editor: None }
    }

    /// The steps that failed and are not ignored.
    pub fn failures(&self) -> impl Iterator<Item = (&StepOutcome, &Failure)> {
        self.steps.iter().filter_map(|step| match &step.verdict {
            Verdict::Failed(failure) => Some((step, failure)),
            _ => None,
        })
    }

    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }
}

impl StepOutcome {
    pub(crate) fn new(at: Location) -> Self {
        Self {
            at,
            text: String::new(),
            check: None,
            verdict: Verdict::Passed,
            reply: None,
            logs: Vec::new(),
            picture: None,
            duration: Duration::ZERO,
        }
    }
}

impl Verdict {
    /// The failure, ignored or not.
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Failed(failure) | Self::Ignored(failure) => Some(failure),
            Self::Passed | Self::Updated(_) => None,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Updated(_) => "updated",
            Self::Failed(_) => "failed",
            Self::Ignored(_) => "ignored",
        }
    }
}

impl Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.level, self.message)
    }
}

impl Failure {
    pub(crate) fn new(summary: impl Display) -> Self {
        Self {
            summary: summary.to_string(),
            mismatch: None,
            comparison: None,
            fatal: false,
            is_cut_off: false,
        }
    }

    pub(crate) fn mismatch(
        summary: impl Display,
        expected: impl Display,
        actual: impl Display,
    ) -> Self {
        Self { mismatch: Some((expected.to_string(), actual.to_string())), ..Self::new(summary) }
    }

    pub(crate) fn fatal(summary: impl Display) -> Self {
        Self { fatal: true, ..Self::new(summary) }
    }

    pub(crate) fn comparing(self, comparison: Comparison) -> Self {
        Self { comparison: Some(Box::new(comparison)), ..self }
    }
}

impl From<String> for Failure {
    fn from(summary: String) -> Self {
        Self::new(summary)
    }
}

impl From<tiller_client::Error> for Failure {
    fn from(error: tiller_client::Error) -> Self {
        let is_cut_off = matches!(error, tiller_client::Error::Closed { .. });
        Self { fatal: error.is_unreachable(), is_cut_off, ..Self::new(error) }
    }
}

impl Totals {
    pub fn of<'a>(cues: impl IntoIterator<Item = &'a CueOutcome>) -> Self {
        let mut totals = Self::default();
        for cue in cues {
            totals.cues += 1;
            totals.failed_cues += usize::from(!cue.passed());
            for step in &cue.steps {
                match step.verdict {
                    Verdict::Passed => totals.passed += usize::from(step.check.is_some()),
                    Verdict::Updated(_) => totals.updated += 1,
                    Verdict::Failed(_) => totals.failed += 1,
                    Verdict::Ignored(_) => totals.ignored += 1,
                }
            }
        }
        totals
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} passed", self.passed)?;
        for (count, what) in
            [(self.failed, "failed"), (self.ignored, "ignored"), (self.updated, "updated")]
        {
            if count > 0 {
                write!(f, ", {count} {what}")?;
            }
        }
        Ok(())
    }
}
