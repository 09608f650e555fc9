//! The tool that exports video.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use tiller_client::request;
use tiller_protocol::{GetRenderStatus, Method, StartRender};

use super::{Link, Reply, Tool, method_schema};

/// Clients commonly give up on a tool after a minute.
const LONGEST_WAIT: Duration = Duration::from_secs(40);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// The parameters of `startRender`, or none.
#[derive(Deserialize, schemars::JsonSchema)]
pub struct Export(Map<String, Value>);

impl Tool for Export {
    const NAME: &str = "export";

    fn schema() -> Value {
        let help = "Exports a video, GIF or PNG sequence, and waits up to 40 s for it. With no parameters it waits \
                    for the export that is running. To stop one, call cancelRender.";
        let mut schema = method_schema::<StartRender>(
            help,
            &["exportAudio", "instancePath", "firstFrame", "lastFrame"],
        );
        schema.as_object_mut().and_then(|schema| schema.shift_remove("required"));
        schema
    }

    fn run(self, link: &mut Link) -> Result<Reply> {
        let session = link.session()?;
        if !self.0.is_empty() {
            session.send(request::new(StartRender::NAME, self.0))?;
        }
        let started = Instant::now();
        let mut status = session.call(&GetRenderStatus {})?;
        while status.is_exporting && started.elapsed() < LONGEST_WAIT {
            std::thread::sleep(POLL_INTERVAL);
            status = session.call(&GetRenderStatus {})?;
        }
        ensure!(status.state != "Failed", "the export failed: {}", status.message);
        let outlook = if status.is_exporting {
            "Call export with no parameters to wait on."
        } else {
            &status.message
        };
        Ok(format!(
            "{}, {} of {} frames. {outlook}",
            status.state, status.frame_index, status.frame_count
        )
        .into())
    }
}
