//! `tixlctl completions`.

use anyhow::Result;
use clap::CommandFactory;

use crate::context::{Context, print};

#[derive(clap::Args)]
pub struct Args {
    /// The shell, as in: source <(tixlctl completions bash)
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, _: &Context) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::Cli::command(),
            env!("CARGO_BIN_NAME"),
            &mut script,
        );
        print(String::from_utf8(script)?)
    }
}
