//! `tixlctl`: the command line, MCP server and test runner for the TiXL Debug Protocol.

mod commands;
mod context;
mod duration;
mod failure;
mod input;
mod log_reader;
mod mcp;
mod operator_file;
mod picture;
mod runner;
mod sheet;
mod slot;
mod state;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::context::Context;

/// Drives a Tiller or TiXL editor over the TiXL Debug Protocol.
#[derive(Parser)]
#[command(version, max_term_width = 120, after_help = failure::EXIT_CODES)]
struct Cli {
    #[command(flatten)]
    context: Context,
    #[command(subcommand)]
    command: Command,
}

impl Cli {
    /// Only the subcommand that runs is built. Help and usage errors need them all, so those parse a second time.
    fn read() -> Self {
        Self::try_parse().unwrap_or_else(|_| {
            let mut command = Self::command();
            command.build();
            Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
        })
    }
}

fn main() -> ExitCode {
    let Cli { context, command } = Cli::read();
    command
        .run(&context)
        .map_or_else(|error| failure::report(&error, &context), |()| ExitCode::SUCCESS)
}
