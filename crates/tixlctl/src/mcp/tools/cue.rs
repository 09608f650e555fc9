//! The tool that runs tests.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use tiller_protocol::GetPaths;

use super::{Link, Reply, Tool};

/// Runs a cue, a test in JSON lines, on a private editor with a copy of the saved projects. A line is a request that
/// must succeed, perhaps with "expect": {JSONPATH: VALUE} or "error": CODE; or a check such as
/// {"picture":{"black":false}} or {"logs":{"errors":0}}. Begin with {"method":"openProject","name":NAME}.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunCue {
    /// A .cue file, or a folder of them.
    path: Option<PathBuf>,
    /// The cue itself, in place of a path.
    text: Option<String>,
    /// Play it on the live editor instead, which it may change.
    #[serde(default)]
    attach: bool,
    /// Write the baseline pictures.
    #[serde(default)]
    update: bool,
}

impl Tool for RunCue {
    const NAME: &str = "run_cue";
    const MORE: &str = "Run fewer cues at a time.";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let scratch = tempfile::tempdir()?;
        let path = match (self.path, self.text) {
            (Some(path), None) => path,
            (None, Some(text)) => {
                ensure!(
                    !self.update,
                    "`update` needs a `path`: baselines are kept beside the cue's file"
                );
                let path = scratch.path().join("text.cue");
                std::fs::write(&path, text)?;
                path
            }
            _ => bail!("give either `path` or `text`"),
        };
        // A process of its own keeps the runner's output and signal handling away from this server's.
        let mut runner = Command::new(std::env::current_exe()?);
        runner.arg("test").args(self.update.then_some("--update")).stdin(Stdio::null());
        let session = link.session()?;
        if self.attach {
            runner.args(["--attach", "--port", &link.port().to_string()]);
        } else {
            runner.arg("--projects").arg(session.call(&GetPaths {})?.projects);
        }
        let output = runner.arg("--").arg(path).output().context("cannot start the runner")?;
        let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(output.status.success(), "the run failed\n{report}");
        Ok(report.into())
    }
}
