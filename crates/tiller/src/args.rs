//! The command line.

use std::path::PathBuf;

use glam::UVec2;

/// A node-graph graphics editor that programs drive over the TiXL Debug Protocol.
#[derive(Clone, clap::Parser)]
#[command(version)]
pub struct Args {
    /// A project's name or folder, a TiXL project's folder, or a .t3 file [default: the last one, else _agentTests]
    pub project: Option<String>,
    /// Serve the protocol on this port of 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "PORT")]
    pub debug_server: Option<u16>,
    /// Open no window. Time then moves only by setTime and pumpFrames
    #[arg(long, requires = "debug_server")]
    pub headless: bool,
    /// The window's size [default: 1440x880], or headless the output's [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub window: Option<UVec2>,
    /// The folder that holds the projects [default: Tiller in your documents]
    #[arg(long, value_name = "DIR")]
    pub projects: Option<PathBuf>,
    /// Show no splash screen. Tiller has none; TiXL's launchers pass this
    #[arg(long)]
    pub no_splash: bool,
    /// Without PROJECT, start with no project open
    #[arg(long)]
    pub no_reopen: bool,
    /// Start from the saved files, and neither read nor write a recovery journal
    #[arg(long)]
    pub no_journal: bool,
    /// Shut down when standard input ends, so that the editor never outlives whoever started it
    #[arg(long)]
    pub exit_with_stdin: bool,
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(x, y)| Some(UVec2::new(x.parse().ok()?, y.parse().ok()?)));
    let size = sides.ok_or("expected a width and a height, such as 1280x720")?;
    tiller_render::limits::check_size(size).map_err(|error| error.to_string())?;
    Ok(size)
}
