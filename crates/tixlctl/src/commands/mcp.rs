//! `tixlctl mcp`.

use std::path::PathBuf;

use anyhow::Result;
use tiller_client::Launch;

use crate::context::Context;

#[derive(clap::Args)]
#[command(
    after_help = "It uses the editor on the port. If there is none, the first tool call starts a headless one there, \
                        which ends with this server."
)]
pub struct Args {
    /// The projects folder of an editor that this server starts
    #[arg(long, value_name = "DIR")]
    projects: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let launch = Launch::new().port(context.port).journal(true);
        crate::mcp::serve(context.clone(), self.projects.into_iter().fold(launch, Launch::projects))
    }
}
