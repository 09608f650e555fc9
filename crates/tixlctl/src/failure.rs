//! How a command's failure reaches the user: its message and its exit code.

use std::io::ErrorKind;
use std::process::ExitCode;

use serde_json::{Value, json};
use tiller_client::Error;

use crate::context::{Context, print};
use crate::view;

pub const EXIT_CODES: &str = "Exit codes: 0 success, 1 the editor refused or a test failed, 2 wrong usage, 3 no editor answers.";

/// The command line, or a file named on it, makes no sense. The exit code is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// The command's own output has said what failed. The exit code is 1.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
pub struct Reported;

/// Prints the error and gives its exit code.
pub fn report(error: &anyhow::Error, context: &Context) -> ExitCode {
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if error.is::<Reported>() {
        return ExitCode::FAILURE;
    }
    if context.json {
        // The message still goes to standard error if nobody reads this.
        let _ = print(json!({"error": as_json(error)}));
    }
    eprintln!("{}", view::error(error));
    if matches!(error.downcast_ref(), Some(Error::NotAnswering { .. })) {
        eprintln!("note: --timeout SECONDS waits longer");
    }
    ExitCode::from(match error.downcast_ref::<Error>() {
        Some(error) if error.is_unreachable() => 3,
        None if error.is::<Usage>() => 2,
        _ => 1,
    })
}

fn as_json(error: &anyhow::Error) -> Value {
    let code = match error.downcast_ref() {
        Some(Error::Protocol(error)) => return json!(error),
        Some(Error::NotRunning { .. }) => "NOT_RUNNING",
        Some(Error::NotAnswering { .. }) => "NOT_ANSWERING",
        Some(Error::Closed { .. }) => "CONNECTION_CLOSED",
        Some(Error::Unsupported { .. }) => "UNSUPPORTED",
        _ if error.is::<Usage>() => "USAGE",
        _ => "FAILED",
    };
    json!({"code": code, "detail": format!("{error:#}")})
}
