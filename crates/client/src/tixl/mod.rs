//! Serves Tiller's requests from a TiXL editor, with the baseline methods wherever they suffice.

mod children;
mod edits;
mod reads;
mod values;

use serde::Serialize;
use serde_json::{Map, Value, json};
use tiller_protocol::{
    self as protocol, ErrorCode, GraphState, Method, MethodInfo, Origin, PumpFrames, Request,
};

use crate::{Client, Error, Names};

/// The parameters that TiXL takes, or that we stand in for, of the methods that Tiller extends. TiXL would ignore others.
const SERVED: &[(&str, &[&str])] = &[
    ("addOp", &["symbolName", "symbolId", "name", "inputs", "posX", "posY", "compositionId"]),
    (
        "getGraphState",
        &["compositionId", "includeDefaults", "includeSlotNames", "depth", "childIds"],
    ),
    ("getLogTail", &["sinceSeq", "minLevel", "maxCount"]),
    (
        "getOutput",
        &["childId", "outputId", "outputName", "update", "dumpObj", "readCount", "readOffset"],
    ),
    ("getUpdateStats", &[]),
    ("pin", &["childId"]),
    ("screenshot", &["path", "target", "timeInSecs"]),
    ("setPlayback", &["playing", "speed"]),
    ("startRender", &["path", "durationSecs", "startSecs", "fps", "exportAudio", "codec"]),
];

/// One request on its way to TiXL.
pub(crate) struct Tixl<'a> {
    client: &'a mut Client,
    names: &'a mut Names,
    version: String,
    /// The undo steps that this request has added so far.
    steps: usize,
    /// A graph as the last edit left it, with the `compositionId` that named it, so that a batch need not read it for
    /// each step. It is good for operators, slots and the number of wires, until any other request is sent.
    edited: Option<(Option<String>, GraphState)>,
}

impl<'a> Tixl<'a> {
    pub fn new(client: &'a mut Client, names: &'a mut Names, version: String) -> Self {
        Self { client, names, version, steps: 0, edited: None }
    }

    /// Runs a request. If it fails part of the way, the edits that it made are undone.
    pub fn send(&mut self, request: &Value) -> Result<Value, Error> {
        let result = self.serve(&Request::parse(request.to_string().as_bytes())?);
        if result.as_ref().is_err_and(|error| !error.is_unreachable()) {
            self.roll_back()?;
        }
        result
    }

    fn roll_back(&mut self) -> Result<(), Error> {
        (0..std::mem::take(&mut self.steps))
            .try_for_each(|_| self.client.call(&protocol::Undo {}).map(drop))
    }

    fn serve(&mut self, request: &Request<'_>) -> Result<Value, Error> {
        let method = request.method()?;
        let mut params: Map<String, Value> = request.params()?;
        params.retain(|_, value| !value.is_null());
        if let Some(info) = MethodInfo::find(method).filter(|info| info.origin == Origin::Baseline)
        {
            // TiXL ignores a misspelt key and reports success.
            info.check(request)?;
        }
        if let Some((_, served)) = SERVED.iter().find(|(name, _)| *name == method)
            && let Some((key, _)) = params
                .iter()
                .find(|(key, value)| *value != false && !served.contains(&key.as_str()))
        {
            return Err(self.lacks(format!("the parameter '{key}' of the method '{method}'")));
        }
        match method {
            "dispatch" => self.serve(&request.params::<protocol::Dispatch>()?.request()?),
            "batch" => self.batch(&request.params()?),
            "addOp" => self.add_op(request.params()?),
            "connect" => self.connect(request.params()?),
            "setInput" => self.set_input(request.params()?),
            "trigger" => self.trigger(request.params()?),
            "select" => self.select(request.params()?),
            "setTime" => self.set_time(request.params()?),
            "getGraphState" => Ok(json!(self.graph_state(&request.params()?)?)),
            "getLogTail" => self.log_tail(request.params()?),
            "getOutput" => self.output(request.params()?),
            "screenshot" => self.screenshot(request.params()?),
            _ => self.pass_on(method, params),
        }
    }

    fn pass_on(&mut self, method: &str, mut params: Map<String, Value>) -> Result<Value, Error> {
        if MethodInfo::find(method).is_some_and(|info| info.origin != Origin::Tiller) {
            self.resolve_children(&mut params)?;
        }
        self.forward_raw(method, params)
    }

    fn forward<M: Method>(&mut self, method: &M) -> Result<Value, Error> {
        self.forward_raw(M::NAME, method)
    }

    fn forward_raw(&mut self, method: &str, params: impl Serialize) -> Result<Value, Error> {
        self.edited = None;
        let result = self.client.call_as(method, params).map_err(|error| match error {
            Error::Protocol(error)
                if error.code == ErrorCode::UnknownMethod && MethodInfo::find(method).is_some() =>
            {
                self.lacks(format!("the method '{method}'"))
            }
            other => other,
        })?;
        self.steps += usize::from(
            MethodInfo::find(method).is_some_and(|info| info.kind == protocol::Kind::Edit),
        );
        Ok(result)
    }

    fn pump(&mut self, count: i64) -> Result<(), Error> {
        self.forward(&PumpFrames { count: Some(count) }).map(drop)
    }

    /// Fails unless this is one of the later versions, which report the same protocol version but have `getPaths`.
    fn require_later(&mut self, feature: &str) -> Result<(), Error> {
        match self.forward(&protocol::GetPaths {}) {
            Err(Error::Unsupported { .. }) => Err(self.lacks(feature)),
            other => other.map(drop),
        }
    }

    fn lacks(&self, feature: impl Into<String>) -> Error {
        Error::Unsupported { editor: format!("TiXL {}", self.version), feature: feature.into() }
    }
}
