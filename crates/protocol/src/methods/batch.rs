//! Requests that carry other requests, and the history.

use crate::lenient::{self, Fields};
use crate::{
    AddOp, Connect, Error, ErrorCode, METHODS, Method, MethodInfo, RawJson, Request, did_you_mean,
    parse_guid,
};

params! {
    /// Runs an edit by its action name, and returns that edit's result.
    pub struct Dispatch {
        /// The edit: its method's name with a capital, such as `AddOp`.
        pub action: String,
        /// The edit's parameters. `composition` stands for `compositionId`, and `symbol` for a symbol's name or id.
        pub args: Option<RawJson>,
    }

    /// Runs edits and reads in order, all or nothing, as one undo step.
    ///
    /// Later steps can use the custom names that earlier ones gave. On failure `error.index` says which step failed.
    pub struct Batch {
        /// The requests, each with its `method` and parameters as on the wire.
        pub requests: Vec<RawJson>,
        /// Return the results, then take every edit back, leaving no trace in the history.
        #[optional]
        pub dry_run: bool,
    }

    /// Takes back the last edit, exactly. With nothing to undo it does nothing.
    pub struct Undo {}

    /// Applies the last undone edit again. With nothing to redo it does nothing.
    pub struct Redo {}
}

results! {
    /// The result of `batch`.
    pub struct BatchResults {
        /// Each step's result, in order.
        pub results: Vec<RawJson>,
        /// Identifies the batch in the log.
        pub command_id: Option<u64>,
    }

    /// The history after a step.
    pub struct HistoryState {
        /// Whether there is more to undo.
        pub can_undo: bool,
        /// Whether there is more to redo.
        pub can_redo: bool,
        /// Identifies the step in the log, if there was one to take.
        pub command_id: Option<u64>,
    }
}

impl Dispatch {
    /// The request that this stands for, with the short forms of `args` spelt out.
    pub fn request(&self) -> Result<Request<'_>, Error> {
        let method = METHODS
            .iter()
            .find(|method| method.is_action() && method.name.eq_ignore_ascii_case(&self.action));
        let method = method.ok_or_else(|| self.unknown_action())?.name;
        let args = self.args.as_ref().map_or("{}", RawJson::as_str);
        let mut fields = Fields::split(args).map_err(|_| {
            Error::invalid_param(format!("'args' must be an object, not {args:.80}."))
        })?;
        for (key, json) in &mut fields.0 {
            let is_id = || lenient::unquote(json).is_some_and(|text| parse_guid(&text).is_some());
            match &**key {
                "composition" => *key = "compositionId".into(),
                "symbol" if method == AddOp::NAME && is_id() => *key = "symbolId".into(),
                "symbol" => *key = "symbolName".into(),
                _ => {}
            }
        }
        Ok(append_wires(Request::new(method, fields)))
    }

    fn unknown_action(&self) -> Error {
        let actions: Vec<String> = METHODS.iter().filter_map(MethodInfo::action).collect();
        let hint = did_you_mean(&self.action, actions.iter().map(String::as_str));
        let detail =
            format!("No action '{:.80}'.{hint} Actions: {}.", self.action, actions.join(", "));
        Error::new(ErrorCode::UnknownAction, detail)
    }
}

impl Batch {
    /// The steps, in order. The caller adds the index to their errors.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Result<Request<'_>, Error>> {
        self.requests.iter().map(|step| {
            let request = Request::parse(step.as_str().as_bytes());
            request.map(append_wires).map_err(|_| {
                Error::invalid_param(format!(
                    "Each of 'requests' must be a request object, not {:.80}.",
                    step.as_str()
                ))
            })
        })
    }
}

/// Only the bare `connect` prepends by default, for the sake of TiXL's clients.
fn append_wires(mut request: Request<'_>) -> Request<'_> {
    const INDEX: &str = "multiInputIndex";
    if request.method().is_ok_and(|method| method == Connect::NAME) {
        let index = request.fields.take(INDEX).filter(|json| *json != "null");
        request.fields.0.push((INDEX.into(), index.unwrap_or("-1")));
    }
    request
}
