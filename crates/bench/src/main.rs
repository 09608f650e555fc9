//! Times the built programs, as their users drive them. Every answer is checked, so a fast wrong one fails.

mod bench;
mod graph;
mod groups;
mod process;
mod report;
mod rig;
mod specimen;
mod timing;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser};

use bench::Bench;
use groups::GROUPS;
use report::{Report, Section};

/// Times Tiller through the socket, the command line, MCP and the window.
#[derive(Parser)]
#[command(name = "tiller-bench")]
struct Args {
    /// The groups to run [default: all]
    #[arg(value_name = "GROUP", value_parser = group_names())]
    groups: Vec<String>,
    /// Print JSON instead of Markdown
    #[arg(long)]
    json: bool,
    /// The editor [default: the one beside this program]
    #[arg(long, value_name = "EXE", env = "TIXL_EXE")]
    tiller: Option<PathBuf>,
    /// The command line [default: the one beside this program]
    #[arg(long, value_name = "EXE")]
    tixlctl: Option<PathBuf>,
    /// How many frames each export has
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// A folder to search for glTF models and TiXL graphs
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

fn group_names() -> PossibleValuesParser {
    GROUPS
        .iter()
        .map(|group| PossibleValue::new(group.name).help(group.about))
        .collect::<Vec<_>>()
        .into()
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let mut bench = Bench::new(&args)?;
    let mut report = Report::new(bench.editor()?.adapter()?);
    let is_picked =
        |name| args.groups.is_empty() || args.groups.iter().any(|picked| picked == name);
    for group in GROUPS.iter().filter(|group| is_picked(group.name)) {
        let started = Instant::now();
        let error = (group.run)(&mut bench).err().map(|error| format!("{error:#}"));
        let outcome = if error.is_some() { "FAILED" } else { "done" };
        eprintln!("{}: {outcome} after {:.1?}", group.name, started.elapsed());
        let (rows, skipped) = bench.take_results();
        report.groups.push(Section { name: group.name, about: group.about, rows, skipped, error });
    }
    println!(
        "{}",
        if args.json { serde_json::to_string_pretty(&report)? } else { report.to_string() }
    );
    Ok(ExitCode::from(u8::from(report.groups.iter().any(|group| group.error.is_some()))))
}
