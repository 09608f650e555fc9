//! `tixlctl stop`.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use tiller_client::{Client, DEFAULT_TIMEOUT, Error};
use tiller_protocol::Shutdown;

use crate::context::Context;

const POLL_INTERVAL: Duration = Duration::from_millis(2);

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let (port, timeout) = (context.port, context.timeout.unwrap_or(DEFAULT_TIMEOUT));
        match context.connect()?.call(&Shutdown {}) {
            // TiXL may end before it answers.
            Ok(_) | Err(Error::Closed { .. }) => {}
            Err(error) => return Err(error.into()),
        }
        // The next command may be `start`, which needs the port.
        let asked = Instant::now();
        while Client::connect_within(port, timeout).is_ok() {
            anyhow::ensure!(
                asked.elapsed() < timeout,
                "the editor on port {port} agreed to stop but is still running"
            );
            std::thread::sleep(POLL_INTERVAL.max(asked.elapsed() / 10));
        }
        context.report(&json!({"stopped": true, "port": port}), |_| {
            Ok(format!("stopped the editor on port {port}"))
        })
    }
}
