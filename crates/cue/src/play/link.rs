//! The connection to a cue's editor, under the cue's deadline.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::Value;
use tiller_client::{Client, Error, Session};

use crate::Failure;

pub(super) struct Link {
    session: Session,
    started: Instant,
    timeout: Duration,
}

impl Link {
    pub fn new(client: Client, timeout: Duration) -> Self {
        Self { session: Session::new(client), started: Instant::now(), timeout }
    }

    pub fn set_timeout(&mut self, seconds: f64) -> Result<(), Failure> {
        self.timeout =
            Duration::try_from_secs_f64(seconds).map_err(|why| format!("in `timeout`: {why}"))?;
        Ok(())
    }

    /// Makes the relative paths in requests mean this folder.
    pub fn set_folder(&mut self, folder: PathBuf) {
        self.session.set_folder(folder);
    }

    pub fn time_left(&self) -> Duration {
        self.timeout.saturating_sub(self.started.elapsed())
    }

    /// Sends a request and returns the editor's answer: its result, or its error object.
    pub fn ask(&mut self, request: &Value) -> Result<Result<Value, Value>, Failure> {
        let timed_out = format!("the cue timed out after {} s", self.timeout.as_secs_f64());
        let time_left = self.time_left();
        if time_left.is_zero() {
            return Err(Failure::fatal(timed_out));
        }
        self.session.client().set_timeout(time_left);
        match self.session.send(request.clone()) {
            Ok(result) => Ok(Ok(result)),
            Err(Error::Protocol(error)) => Ok(Err(serde_json::to_value(error).unwrap_or_default())),
            Err(Error::NotAnswering { method, .. }) => {
                Err(Failure::fatal(format!("{timed_out}, waiting for {method}")))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Sends a request that must succeed.
    pub fn call(&mut self, request: Value) -> Result<Value, Failure> {
        self.ask(&request)?.map_err(|error| refusal(&request, &error, "success"))
    }
}

pub(super) fn refusal(request: &Value, error: &Value, expected: &str) -> Failure {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let actual = format!("{}: {}", text(&error["code"]), text(&error["detail"]));
    Failure::mismatch(format!("{} failed", text(&request["method"])), expected, actual)
}
