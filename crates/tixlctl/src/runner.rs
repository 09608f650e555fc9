//! The cue runner as the commands set it up.

use std::path::PathBuf;

use anyhow::Result;
use tiller_client::Launch;
use tiller_cue::{Runner, Target};

use crate::context::Context;
use crate::failure::Usage;

/// A runner on private editors. The first Ctrl-C ends them and lets it tidy up; a second ends this program at once.
pub fn runner(context: &Context, projects: Option<PathBuf>) -> Result<Runner> {
    if let Some(folder) = projects.as_ref().filter(|folder| !folder.is_dir()) {
        return Err(Usage(format!("--projects: {} is not a folder", folder.display())).into());
    }
    let mut runner = Runner::new(Target::Private { launch: Launch::new(), projects });
    runner.timeout = context.timeout.unwrap_or(runner.timeout);
    let interrupt = runner.interrupt.clone();
    ctrlc::set_handler(move || {
        if interrupt.is_raised() { std::process::exit(1) } else { interrupt.raise() }
    })?;
    Ok(runner)
}
