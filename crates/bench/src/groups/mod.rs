//! The benchmarks, in groups that can be run by name.

mod cli;
mod cues;
mod edits;
mod export;
mod files;
mod growth;
mod main_loop;
mod mcp;
mod methods;
mod operators;
mod reload;
mod scenes;
mod window;

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use crate::bench::Bench;

pub struct Group {
    pub name: &'static str,
    pub about: &'static str,
    pub run: fn(&mut Bench) -> Result<()>,
}

const fn group(
    name: &'static str,
    run: fn(&mut Bench) -> Result<()>,
    about: &'static str,
) -> Group {
    Group { name, about, run }
}

pub const GROUPS: &[Group] = &[
    group("loop", main_loop::run, "Launching, editing and looking, with a lit cube at 1280x720"),
    group("edits", edits::run, "Edits one by one, pipelined and in a batch"),
    group("growth", growth::run, "Chains of 3,000 and 30,000 operators"),
    group(
        "methods",
        methods::run,
        "Each method's round trip on a small graph, with pictures at 320x180",
    ),
    group("cli", cli::run, "Commands of tixlctl, as whole processes"),
    group("mcp", mcp::run, "The MCP server's tools, over its standard streams"),
    group("window", window::run, "The editor with a window under Xvfb, and without"),
    group(
        "reload",
        reload::run,
        "From writing an operator's file to its result, with no driver cache",
    ),
    group("cues", cues::run, "The cue runner, start-up included"),
    group(
        "operators",
        operators::each,
        "Each operator at 1280x720; for one that draws, the whole screenshot",
    ),
    group("radii", operators::radii, "Blurring effects by themselves at 1280x720"),
    group("effects", scenes::effects, "An edit above a chain of effects, then a PNG at 1280x720"),
    group("text", scenes::text, "New text, then a PNG at 1280x720"),
    group("particles", scenes::particles, "Stepping and drawing particles at 1920x1080"),
    group("export", export::run, "tixlctl render at 1920x1080, start-up included"),
    group("models", files::models, "Loading each glTF model under --data, then a PNG at 1280x720"),
    group("tixl", files::tixl_graphs, "Opening each TiXL graph under --data"),
];

/// The files under `folder` whose names have one of these endings, in order.
fn files_in(folder: &Path, endings: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(std::path::absolute(folder)?).sort_by_file_name() {
        let entry = entry?;
        if endings.iter().any(|ending| entry.file_name().to_string_lossy().ends_with(ending)) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
