//! One editor under measurement, and checked requests to it.

use std::any::Any;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tiller_client::{Client, request};

use crate::graph::{self, set};
use crate::timing::timed;

/// The name of the operator that [`Rig::show`] pins.
pub const SHOWN: &str = "shown";
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Rig {
    pub client: Client,
    pub pid: u32,
    /// The projects folder, which also takes the pictures.
    pub folder: PathBuf,
    _process: Box<dyn Any>,
}

impl Rig {
    /// Dropping `process` must end the editor.
    pub fn new(port: u16, pid: u32, folder: PathBuf, process: impl Any) -> Result<Self> {
        Ok(Self {
            client: Client::connect_within(port, TIMEOUT)?,
            pid,
            folder,
            _process: Box::new(process),
        })
    }

    /// A request's result, and the time until its reply has been read but not yet parsed into a tree.
    pub fn time(&mut self, request: &Value) -> Result<(Value, Duration)> {
        let method = request::method(request);
        let (result, time) =
            timed(|| Ok(self.client.call_as::<Box<RawValue>>(method, request::params(request))?))
                .with_context(|| format!("{:.200}", request.to_string()))?;
        Ok((serde_json::from_str(result.get())?, time))
    }

    pub fn call(&mut self, request: Value) -> Result<Value> {
        Ok(self.time(&request)?.0)
    }

    /// The time of a request whose result must have all that `expected` has.
    pub fn expect(&mut self, request: &Value, expected: &Value) -> Result<Duration> {
        let (result, time) = self.time(request)?;
        ensure!(
            has(&result, expected),
            "{request} gave {:.1000}, which lacks {expected}",
            result.to_string()
        );
        Ok(time)
    }

    /// The time to send these without waiting and read their replies, which must all be successes.
    pub fn pipeline(&mut self, requests: &[Value]) -> Result<Duration> {
        let (responses, time) = timed(|| Ok(self.client.pipeline(requests)?))?;
        match responses.into_iter().find_map(|response| response.error) {
            Some(error) => Err(error.into()),
            None => Ok(time),
        }
    }

    /// The time to evaluate an operator, which must give this number.
    pub fn expect_value(&mut self, child: &str, value: usize) -> Result<Duration> {
        self.expect(&json!({"method": "getOutput", "childId": child}), &json!({"value": value}))
    }

    /// Empties the open project.
    pub fn clear(&mut self) -> Result<()> {
        self.call(json!({"method": "revert"})).map(drop)
    }

    /// Builds an operator with all that feeds it, and pins it.
    pub fn show(&mut self, tree: &Value) -> Result<()> {
        let mut requests = Vec::new();
        graph::add_tree(SHOWN, tree, &mut requests);
        self.call(graph::batch(requests))?;
        self.call(json!({"method": "pin", "childId": SHOWN})).map(drop)
    }

    /// Writes a PNG, with these further parameters of `screenshot`.
    pub fn shoot(&mut self, mut request: Value) -> Result<(Value, Duration)> {
        request["method"] = "screenshot".into();
        request["path"] = json!(self.folder.join("look.png"));
        self.time(&request)
    }

    /// The same for a picture that must have content and no warning. Returns its mean colour.
    pub fn look(&mut self, request: Value) -> Result<([f64; 4], Duration)> {
        let (result, time) = self.shoot(request)?;
        let has_content = result["stats"]["coverage"].as_f64() > Some(0.0);
        ensure!(has_content && result["warnings"].is_null(), "a bad picture: {result}");
        Ok((serde_json::from_value(result["stats"]["meanColor"].clone())?, time))
    }

    /// The time to give an operator another colour, and write a PNG that has it.
    pub fn recolour(&mut self, child: &str, round: usize) -> Result<Duration> {
        let (lit, mut color) = (round % 3, [0, 0, 0, 1]);
        color[lit] = 1;
        let (_, edit) = self.time(&set(child, "Color", color))?;
        let (mean, look) = self.look(json!({}))?;
        ensure!(mean[lit] > 1.5 * mean[(lit + 1) % 3], "the colour {color:?} shows as {mean:?}");
        Ok(edit + look)
    }

    /// The time that the shown operator takes by itself, by the editor's own profile.
    pub fn profile(&mut self) -> Result<Duration> {
        let stats = self.call(json!({"method": "getUpdateStats", "profile": true}))?;
        let shown = items(&stats["operators"]).iter().find(|operator| operator["name"] == SHOWN);
        let time = shown.and_then(|operator| operator["milliseconds"].as_f64());
        Ok(Duration::from_secs_f64(time.with_context(|| format!("nothing ran: {stats}"))? / 1e3))
    }

    pub fn adapter(&mut self) -> Result<String> {
        self.show(&graph::cube())?;
        self.look(json!({}))?;
        let log = self.call(json!({"method": "getLogTail"}))?;
        let mut messages =
            items(&log["entries"]).iter().filter_map(|entry| entry["message"].as_str());
        match messages.find_map(|message| message.strip_prefix("Drawing with ")) {
            Some(adapter) => Ok(adapter.trim_end_matches('.').to_owned()),
            None => bail!("the editor's log names no adapter"),
        }
    }
}

/// The items of an array; none if it is absent.
pub fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// Objects may have more fields and arrays more items, but an empty array is expected to be empty.
fn has(actual: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(fields) => {
            actual.is_object() && fields.iter().all(|(key, field)| has(&actual[key], field))
        }
        Value::Array(wanted) if !wanted.is_empty() => {
            wanted.iter().all(|wanted| items(actual).iter().any(|item| has(item, wanted)))
        }
        Value::Number(number) => actual.as_f64() == number.as_f64(),
        _ => actual == expected,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_may_have_more_than_is_expected_but_not_less() {
        let result = json!({"value": 3.0, "children": [{"name": "a"}, {"name": "b", "posX": 1}]});
        assert!(has(&result, &json!({"value": 3, "children": [{"name": "b"}]})));
        for wrong in [
            json!({"value": 4}),
            json!({"children": []}),
            json!({"children": [{"name": "c"}]}),
            json!({"stats": {}}),
        ] {
            assert!(!has(&result, &wrong), "{wrong}");
        }
    }
}
