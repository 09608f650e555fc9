//! The tool that exports video.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use tiller_client::request;
use tiller_protocol::{GetRenderStatus, Method, StartRender};

use super::{Link, Reply, Tool, method_schema};
use crate::{duration, view};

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
        schema["properties"]["durationSecs"]["description"] =
            "The length in seconds. Default: up to the last keyframe or clip, else 4.".into();
        schema
    }

    fn run(self, link: &mut Link) -> Result<Reply> {
        let session = link.session()?;
        if !self.0.is_empty() {
            let mut params = self.0;
            let is_given = |name| params.get(name).is_some_and(|value| !value.is_null());
            if !is_given("durationSecs") && !is_given("lastFrame") {
                let start = params.get("startSecs").and_then(Value::as_f64).unwrap_or_default();
                let seconds = duration::until_last_event(session, start)?;
                params.insert("durationSecs".into(), seconds.into());
            }
            session.send(request::new(StartRender::NAME, params))?;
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
        let mut lines = vec![format!(
            "{}, {} of {} frames. {outlook}",
            status.state, status.frame_index, status.frame_count
        )];
        lines.extend(view::findings(session, &status.warnings));
        Ok(lines.join("\n").into())
    }
}
