//! The cue runner as the commands set it up.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tiller_client::Launch;
use tiller_cue::{Interrupt, Runner, Target};

use crate::context::Context;
use crate::failure::Usage;

const CUE_TIMEOUT: Duration = Duration::from_secs(60);

/// A runner on private editors. The first Ctrl-C ends them and lets it tidy up; a second ends this program at once.
pub fn runner(context: &Context, projects: Option<PathBuf>) -> Result<Runner> {
    if let Some(folder) = projects.as_ref().filter(|folder| !folder.is_dir()) {
        return Err(Usage(format!("--projects: {} is not a folder", folder.display())).into());
    }
    let interrupt = Arc::new(Interrupt::default());
    let on_signal = Arc::clone(&interrupt);
    ctrlc::set_handler(move || {
        if on_signal.is_raised() { std::process::exit(1) } else { on_signal.raise() }
    })?;
    Ok(Runner {
        target: Target::Private { launch: Launch::new(), projects },
        jobs: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        timeout: context.timeout.unwrap_or(CUE_TIMEOUT),
        update: false,
        interrupt,
    })
}
