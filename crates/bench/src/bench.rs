//! What a group works with: the programs, scratch folders, and a place for its results.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;
use tiller_client::Launch;

use crate::Args;
use crate::report::Row;
use crate::rig::Rig;

pub struct Bench<'a> {
    pub args: &'a Args,
    pub tiller: PathBuf,
    tixlctl: PathBuf,
    scratch: TempDir,
    rows: Vec<Row>,
    skipped: Vec<String>,
}

impl<'a> Bench<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let program = |given: &Option<PathBuf>, name| match given {
            Some(path) => std::path::absolute(path),
            None => Ok(std::env::current_exe()?
                .with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX))),
        };
        Ok(Self {
            args,
            tiller: program(&args.tiller, "tiller")?,
            tixlctl: program(&args.tixlctl, "tixlctl")?,
            scratch: tempfile::tempdir()?,
            rows: Vec::new(),
            skipped: Vec::new(),
        })
    }

    /// A new, empty folder that lasts until the run ends.
    pub fn folder(&self) -> Result<PathBuf> {
        Ok(tempfile::tempdir_in(&self.scratch)?.keep())
    }

    /// A headless editor with default settings, on the empty playground.
    pub fn editor(&self) -> Result<Rig> {
        self.editor_with(|launch| launch)
    }

    pub fn editor_with(&self, change: impl FnOnce(Launch) -> Launch) -> Result<Rig> {
        let folder = self.folder()?;
        let launch =
            Launch::new().exe(&self.tiller).journal(true).projects(&folder).project("_agentTests");
        let editor = change(launch).start()?;
        Rig::new(editor.port(), editor.pid(), folder, editor)
    }

    /// The command line, working in `folder` and keeping its state there.
    pub fn tixlctl(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.tixlctl);
        command.current_dir(folder).env("TIXL_EXE", &self.tiller).env("XDG_STATE_HOME", folder);
        command
    }

    pub fn record(&mut self, name: impl Into<String>, value: f64, unit: &'static str) {
        self.rows.push(Row { name: name.into(), value, unit });
    }

    pub fn record_time(&mut self, name: impl Into<String>, time: Duration) {
        self.record(name, time.as_secs_f64() * 1e3, "ms");
    }

    /// Notes what was left out, and why.
    pub fn skip(&mut self, note: impl Into<String>) {
        self.skipped.push(note.into());
    }

    pub fn take_results(&mut self) -> (Vec<Row>, Vec<String>) {
        (std::mem::take(&mut self.rows), std::mem::take(&mut self.skipped))
    }
}
