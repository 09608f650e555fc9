//! `tixlctl test`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context as _, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use tiller_cue::{CheckId, CueOutcome, Job, Runner, Shard, Target, Watch, report, select};

use crate::context::{Context, print};
use crate::failure::Reported;
use crate::runner::runner;

#[derive(clap::Args)]
#[command(
    after_help = "Here --timeout is for a whole cue, and defaults to 60. docs/cues.md describes cue files."
)]
pub struct Args {
    /// Cue files, or folders to search for them
    #[arg(required = true, value_name = "CUE_OR_DIR")]
    paths: Vec<PathBuf>,
    /// Use the running editor, instead of a private one for each cue
    #[arg(long, conflicts_with_all = ["projects", "jobs"])]
    attach: bool,
    /// The projects to copy for the cues [default: `projects` beside the cue, else your own]
    #[arg(long, value_name = "DIR")]
    projects: Option<PathBuf>,
    /// How many cues run at a time [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run only cues with this in their path, and checks with this label or id
    #[arg(long, short, value_name = "TEXT")]
    filter: Vec<String>,
    /// Run only the Ith of N shares of the cues
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Let this check fail, as a line in .cueignore does
    #[arg(long, value_name = "ID")]
    ignore: Vec<CheckId>,
    /// Write the baselines that are missing or differ
    #[arg(long, short)]
    update: bool,
    /// Run again whenever a file changes
    #[arg(long, short)]
    watch: bool,
    /// Name the checks instead of running them
    #[arg(long, conflicts_with_all = ["attach", "update", "watch", "junit", "html"])]
    list: bool,
    /// Also name the checks that pass
    #[arg(long, short)]
    verbose: bool,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a report as one HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        if self.list {
            return list(&self.jobs()?, context);
        }
        let mut runner = runner(context, self.projects.clone())?;
        runner.update = self.update;
        runner.jobs = self.jobs.map_or(runner.jobs, NonZeroUsize::get);
        if self.attach {
            context.connect()?;
            runner.target = Target::Attached(context.port);
        }
        if self.watch {
            self.keep_running(&runner, context)
        } else {
            self.run_once(&runner, &self.jobs()?, context)
        }
    }

    fn jobs(&self) -> Result<Vec<Job>> {
        let mut jobs = select(&self.paths, &self.filter, self.shard)?;
        jobs.iter_mut().for_each(|job| job.ignore(&self.ignore));
        Ok(jobs)
    }

    fn keep_running(&self, runner: &Runner, context: &Context) -> Result<()> {
        let reports: Vec<&Path> =
            self.junit.iter().chain(&self.html).map(PathBuf::as_path).collect();
        let mut watch = Watch::new(&reports)?;
        self.paths.iter().chain(&self.projects).try_for_each(|path| watch.add(path))?;
        loop {
            let outcome = self.jobs().and_then(|jobs| {
                watch.add_includes(&jobs)?;
                self.run_once(runner, &jobs, context)
            });
            if let Some(error) = outcome.err().filter(|error| !error.is::<Reported>()) {
                eprintln!("{}", crate::view::error(&error));
            }
            eprintln!("Watching for changes; Ctrl-C ends.");
            if !watch.wait(&runner.interrupt) {
                return Ok(());
            }
        }
    }

    fn run_once(&self, runner: &Runner, jobs: &[Job], context: &Context) -> Result<()> {
        let started = Instant::now();
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} cues  {elapsed}")?;
        let progress = ProgressBar::new(jobs.len() as u64).with_style(style);
        progress.tick();
        let mut cues = runner.run(jobs, |cue| {
            if !context.json && cue.no_editor.is_none() {
                // The exit code still tells the outcome when nobody reads the output.
                let _ = progress.suspend(|| print(report::cue_text(cue, self.verbose)));
            }
            progress.inc(1);
        });
        progress.finish_and_clear();
        if runner.interrupt.is_raised() {
            bail!("interrupted after {} of {} cues", cues.len(), jobs.len());
        }
        write(self.junit.as_deref(), || Ok(report::junit(&cues)?))?;
        write(self.html.as_deref(), || Ok(report::html(&cues)))?;
        if let Some(error) = cues.iter_mut().find_map(|cue| cue.no_editor.take()) {
            return Err(error.into());
        }
        let printed =
            context.report(&report::json(&cues), |_| Ok(report::summary(&cues, started.elapsed())));
        if cues.iter().all(CueOutcome::passed) { printed } else { Err(Reported.into()) }
    }
}

fn write(path: Option<&Path>, report: impl FnOnce() -> Result<String>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let text = report()?;
    let written = path
        .parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn list(jobs: &[Job], context: &Context) -> Result<()> {
    let (mut entries, mut text) = (Vec::<Value>::new(), String::new());
    for job in jobs {
        let cue = job.cue.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
        let path = job.path.to_string_lossy();
        text += &format!("{path}\n");
        for check in cue.checks().into_iter().filter(|check| job.wants(check)) {
            text += &format!("  {} {}\n", check.id, check.label);
            entries.push(json!({"path": path, "id": check.id.to_string(), "label": check.label}));
        }
    }
    context.report(&json!({"checks": entries}), |_| Ok(text))
}
