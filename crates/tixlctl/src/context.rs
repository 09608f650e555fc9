//! The options that every command shares, and what follows from them: the connection and the form of the output.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use tiller_client::{Client, DEFAULT_PORT, DEFAULT_TIMEOUT, Names, Session};

use crate::state;

/// An editor that takes longer over its first reply is reported before any work is sent to it.
const GREETING_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Context {
    /// The editor's port on 127.0.0.1
    #[arg(long, global = true, env = "TIXL_DEBUG_PORT", default_value_t = DEFAULT_PORT, value_name = "N")]
    pub port: u16,
    /// Print the result as one line of JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// How long to wait for each reply [default: 10 for the first, then 30]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl Context {
    /// Connects to the editor and learns which one it is.
    pub fn connect(&self) -> Result<Session, tiller_client::Error> {
        let mut session = Session::new(Client::connect_within(
            self.port,
            self.timeout.unwrap_or(GREETING_TIMEOUT),
        )?);
        session.version()?;
        session.client().set_timeout(self.timeout.unwrap_or(DEFAULT_TIMEOUT));
        Ok(session)
    }

    /// Runs `work` on a new connection. The custom names that TiXL cannot store are kept from run to run.
    pub fn with_session<T>(&self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let mut session = self.connect()?;
        if !session.is_tixl()? {
            return work(&mut session);
        }
        let file = format!("names-{}.json", self.port);
        let known: Names = state::load(&file);
        session.names().clone_from(&known);
        let outcome = work(&mut session);
        if *session.names() != known {
            state::store(&file, session.names())?;
        }
        outcome
    }

    /// Prints `result` as JSON under `--json`, and otherwise what `readable` makes of it.
    pub fn report<T: Serialize>(
        &self,
        result: &T,
        readable: impl FnOnce(&T) -> Result<String>,
    ) -> Result<()> {
        print(if self.json { serde_json::to_string(result)? } else { readable(result)? })
    }
}

/// Prints a text as whole lines. Unlike `println!` it does not panic when the reader has gone.
pub fn print(text: impl Display) -> Result<()> {
    let mut text = text.to_string();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

/// Parses a positive number of seconds.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
