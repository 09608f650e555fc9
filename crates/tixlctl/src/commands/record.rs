//! `tixlctl record`.

use std::sync::mpsc::channel;

use anyhow::Result;
use tiller_protocol::{StartRecording, StopRecording};

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// The .cue file to write
    #[arg(required_unless_present = "stop", value_name = "CUE")]
    path: Option<String>,
    /// Start recording and return at once, instead of waiting for Enter or Ctrl-C
    #[arg(long)]
    start: bool,
    /// End a recording that is running
    #[arg(long, conflicts_with_all = ["path", "start"])]
    stop: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut session = context.connect()?;
        match self.path {
            Some(path) if self.start => {
                let recording = session.call(&StartRecording { path })?;
                return context
                    .report(&recording, |_| Ok(format!("recording to {}", recording.path)));
            }
            Some(path) => {
                let (on_signal, ended) = channel();
                let on_enter = on_signal.clone();
                ctrlc::set_handler(move || _ = on_signal.send(()))?;
                let recording = session.call(&StartRecording { path })?;
                eprintln!("Recording to {}; Enter or Ctrl-C ends.", recording.path);
                // The end of the input is no Enter: a recording started in the background goes on until a signal.
                std::thread::spawn(move || {
                    std::io::stdin().lines().next().map(|_| on_enter.send(()))
                });
                ended.recv()?;
            }
            None => {}
        }
        let recording = session.call(&StopRecording {})?;
        context.report(&recording, |_| {
            Ok(format!("wrote {} ({} steps)", recording.path, recording.steps))
        })
    }
}
