//! Protocol requests, and expectations of their replies.

use std::time::Duration;

use serde_json::Value;

use super::Player;
use crate::language::Request;
use crate::{Failure, brief};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

impl Player<'_> {
    pub(super) fn request(&mut self, mut request: Request) -> Result<(), Failure> {
        self.bring_projects(&mut request.body)?;
        let body = Value::Object(std::mem::take(&mut request.body));
        let mut reply = self.exchange(&body, request.error.as_deref())?;
        while let Some(Err(unmet)) = request.until.as_ref().map(|until| until.check(&reply)) {
            if self.link.time_left() < 10 * POLL_INTERVAL || self.runner.interrupt.is_raised() {
                let summary = format!("the cue's time ran out, and still {}", unmet.summary);
                return Err(Failure { summary, fatal: true, ..unmet });
            }
            std::thread::sleep(POLL_INTERVAL);
            reply = self.exchange(&body, request.error.as_deref())?;
        }
        let verdict = request.expect.map_or(Ok(()), |expect| expect.check(&reply));
        self.variables.bind(request.name.as_deref(), reply);
        verdict
    }

    /// The result of a request, or its error object when the error `code` is the expected outcome.
    fn exchange(&mut self, body: &Value, code: Option<&str>) -> Result<Value, Failure> {
        let mut answer = self.link.ask(body)?;
        // An editor started by hand has a project open, so a cue of plain requests need not open one.
        if code.is_none() && answer.as_ref().is_err_and(|error| error["code"] == "NO_COMPOSITION") {
            self.open_some_project()?;
            answer = self.link.ask(body)?;
        }
        let (Ok(reply) | Err(reply)) = &answer;
        self.keep_reply(reply);
        match (answer, code) {
            (Ok(result), None) => Ok(result),
            (Ok(result), Some(code)) => {
                Err(Failure::mismatch("the request succeeded", code, brief(&result)))
            }
            (Err(error), Some(code)) if error["code"] == code => Ok(error),
            (Err(error), code) => {
                Err(super::link::refusal(body, &error, code.unwrap_or("success")))
            }
        }
    }
}
