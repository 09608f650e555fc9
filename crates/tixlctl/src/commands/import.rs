//! `tixlctl import`.

use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow};
use serde::Serialize;
use tiller_client::Launch;
use tiller_protocol::{GetPaths, ImportReport, OpenProject, Save, UseCount};

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// A TiXL project's folder, a folder of graphs, or one .t3 file; nothing is written there
    path: PathBuf,
    /// Only list what is supported and what is missing
    #[arg(long)]
    report: bool,
    /// The new project's name [default: the source's, numbered if that is taken]
    #[arg(long, conflicts_with = "report")]
    name: Option<String>,
    /// Where to make the project [default: the running editor's projects folder, else the usual one]
    #[arg(long, value_name = "DIR")]
    projects: Option<PathBuf>,
}

#[derive(Serialize)]
struct Imported {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(flatten)]
    report: ImportReport,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let source = self
            .path
            .canonicalize()
            .with_context(|| format!("cannot read {}", self.path.display()))?;
        let running =
            || Some(context.connect().ok()?.client().call(&GetPaths {}).ok()?.projects.into());
        let launch = match self.projects.or_else(|| (!self.report).then(running)?) {
            Some(folder) => Launch::new().projects(folder),
            None => Launch::new(),
        };
        let editor = launch.start()?;
        let mut client = editor.connect()?;
        // Copying a project's media takes as long as it takes.
        client.set_timeout(context.timeout.unwrap_or(std::time::Duration::from_secs(3600)));

        let name = Some(source.to_string_lossy().into_owned());
        let opened =
            client.call(&OpenProject { name, symbol_id: None, pin_output: Some(false) })?;
        let report = opened
            .import
            .ok_or_else(|| anyhow!("{} is a Tiller project already", source.display()))?;
        let path =
            if self.report { None } else { Some(client.call(&Save { name: self.name })?.path) };
        context.report(&Imported { path, report }, |imported| Ok(readable(imported)))
    }
}

fn readable(Imported { path, report }: &Imported) -> String {
    let ImportReport { symbols, children, connections, problems, .. } = report;
    let mut lines = vec![format!("graphs: {symbols}, operators: {children}, wires: {connections}")];
    let sections = [
        ("supported", &report.supported, path.is_none()),
        ("missing, kept as placeholders", &report.missing, true),
        ("inputs that Tiller lacks, kept without effect", &report.missing_inputs, true),
    ];
    for (title, uses, is_listed) in sections {
        lines.push(format!("{title}: {}", uses.iter().map(|it| it.count).sum::<usize>()));
        lines.extend(
            uses.iter()
                .filter(|_| is_listed)
                .map(|UseCount { name, count }| format!("{count:>6}  {name}")),
        );
    }
    lines.push(format!("problems: {}", problems.len()));
    lines.extend(problems.iter().map(|problem| format!("  {problem}")));
    lines.extend(path.iter().map(|path| format!("made the Tiller project {path}")));
    lines.join("\n")
}
