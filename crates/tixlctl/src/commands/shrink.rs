//! `tixlctl shrink`.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use indicatif::ProgressBar;
use serde_json::json;
use tiller_cue::{SHRUNK_EXTENSION, ShrinkError, shrink};

use crate::context::Context;
use crate::runner::runner;

#[derive(clap::Args)]
#[command(
    after_help = "The result is NAME.min.cue, beside the cue so that its relative paths still hold."
)]
pub struct Args {
    /// The failing cue
    cue: PathBuf,
    /// The projects to copy for the cue [default: `projects` beside the cue, else your own]
    #[arg(long, value_name = "DIR")]
    projects: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let runner = runner(context, self.projects)?;
        let progress = ProgressBar::new_spinner();
        let shrunk = shrink(&runner, &self.cue, |steps| {
            progress.set_message(format!("still fails with {steps} steps"))
        });
        progress.finish_and_clear();
        let shrunk = shrunk.map_err(|error| match error {
            ShrinkError::NoEditor(error) => anyhow::Error::from(error),
            error => error.into(),
        })?;
        let path = self.cue.with_extension(SHRUNK_EXTENSION);
        std::fs::write(&path, &shrunk.text)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let (path, before, after) =
            (path.to_string_lossy(), shrunk.steps_before, shrunk.steps_after);
        context.report(&json!({"path": path, "stepsBefore": before, "steps": after, "failure": shrunk.summary}), |_| {
            Ok(format!("{}wrote {path}: {after} of {before} steps still fail with: {}", shrunk.text, shrunk.summary))
        })
    }
}
