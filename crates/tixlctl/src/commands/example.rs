//! `tixlctl example`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use include_dir::Dir;
use serde::Serialize;
use serde_json::json;
use tiller_client::Launch;
use tiller_cue::{Target, report, select};
use tiller_examples::FILES as EXAMPLES;

use crate::context::Context;
use crate::failure::Usage;
use crate::runner::runner;

const CUE: &str = "build.cue";

#[derive(clap::Args)]
#[command(after_help = "Example:
  tixlctl example LogoSting
  tixlctl render LogoSting -o sting.mov")]
pub struct Args {
    /// The example to make a project of [default: list them]
    name: Option<String>,
    /// The folder that holds the projects
    #[arg(long, value_name = "DIR", requires = "name")]
    projects: Option<PathBuf>,
}

/// A folder with a cue that builds and saves a project of the folder's name.
#[derive(Serialize)]
struct Example {
    name: &'static str,
    /// The cue's first line.
    description: &'static str,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let examples: Vec<_> = EXAMPLES.dirs().filter_map(Example::in_folder).collect();
        let Some(wanted) = self.name else {
            return context.report(&json!({"examples": examples}), |_| {
                let line = |it: &Example| format!("{:<12}{}\n", it.name, it.description);
                Ok(examples.iter().map(line).collect())
            });
        };
        let example = examples.iter().find(|it| it.name.eq_ignore_ascii_case(&wanted));
        let example = example.ok_or_else(|| {
            let names = examples.iter().map(|it| it.name).collect::<Vec<_>>().join(", ");
            Usage(format!("there is no example named '{wanted}'; choose from {names}"))
        })?;
        let projects = self.projects.or_else(tiller_protocol::default_projects);
        let projects = projects.context("there is no home folder; give --projects")?;
        let path = example.make(&std::path::absolute(projects)?, context)?;
        context.report(&json!({"name": example.name, "path": path.to_string_lossy()}), |_| {
            Ok(format!("made the project {}", path.display()))
        })
    }
}

impl Example {
    fn in_folder(folder: &'static Dir<'static>) -> Option<Self> {
        let cue = folder.get_file(folder.path().join(CUE))?.contents_utf8()?;
        let description = cue.lines().next()?.strip_prefix("// ")?;
        Some(Self { name: folder.path().to_str()?, description })
    }

    /// Builds the project aside and then moves it in, so that a failure leaves nothing behind.
    fn make(&self, projects: &Path, context: &Context) -> Result<PathBuf> {
        let path = projects.join(self.name);
        ensure!(
            !path.exists(),
            "{} exists already; rename it, or choose another folder with --projects",
            path.display()
        );
        let mut runner = runner(context, None)?;
        let workshop = std::fs::create_dir_all(projects)
            .and_then(|()| tempfile::tempdir_in(projects))
            .with_context(|| format!("cannot write in {}", projects.display()))?;
        let (sources, built) = (workshop.path().join("sources"), workshop.path().join("built"));
        std::fs::create_dir(&sources)?;
        EXAMPLES.extract(&sources)?;

        let editor = Launch::new().projects(&built).start()?;
        runner.target = Target::Attached(editor.port());
        let jobs = select(&[sources.join(self.name).join(CUE)], &[], None)?;
        match &runner.run(&jobs, |_| {})[..] {
            [outcome] => ensure!(outcome.passed(), "{}", report::cue_text(outcome, false)),
            _ => bail!("interrupted"),
        }
        drop(editor);
        std::fs::rename(built.join(self.name), &path)
            .with_context(|| format!("cannot make {}", path.display()))?;
        Ok(path)
    }
}
