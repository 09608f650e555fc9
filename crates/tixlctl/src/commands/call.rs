//! `tixlctl call`.

use anyhow::Result;
use serde_json::Value;
use tiller_client::{Client, DEFAULT_TIMEOUT, request};

use crate::context::Context;
use crate::{input, view};

#[derive(clap::Args)]
pub struct Args {
    /// The method's name on the wire; `describe` lists them
    method: String,
    /// Its parameters as a JSON object, or @FILE, or - for standard input
    #[arg(value_name = "JSON")]
    params: Option<String>,
    /// Send it exactly as given: leave paths relative, and make no allowance for TiXL
    #[arg(long)]
    raw: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let params = input::object(self.params.as_deref())?;
        if !self.raw {
            return send(context, request::new(&self.method, params));
        }
        let mut client =
            Client::connect_within(context.port, context.timeout.unwrap_or(DEFAULT_TIMEOUT))?;
        context.report(&client.call_raw(&self.method, params.into())?, |result| {
            Ok(view::outline(result))
        })
    }
}

/// Sends a request and prints its result.
pub fn send(context: &Context, request: Value) -> Result<()> {
    let result = context.with_session(|session| Ok(session.send(request)?))?;
    context.report(&result, |result| Ok(view::outline(result)))
}
