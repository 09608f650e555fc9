//! Requests as JSON: `{"method": ..., parameters...}`.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use tiller_protocol::{Describe, Method};

/// The request that calls `method` with these parameters.
pub fn new(method: &str, mut params: Map<String, Value>) -> Value {
    // `describe` has a parameter of that name, with `name` as its other spelling.
    if method == Describe::NAME
        && let Some(name) = params.remove("method")
    {
        params.insert("name".to_owned(), name);
    }
    params.shift_insert(0, "method".to_owned(), method.into());
    params.into()
}

/// The request for a declared method.
pub fn of<M: Method>(method: &M) -> Value {
    match serde_json::to_value(method) {
        Ok(Value::Object(params)) => new(M::NAME, params),
        _ => new(M::NAME, Map::new()),
    }
}

/// The method that a request calls; empty if it names none.
pub fn method(request: &Value) -> &str {
    request["method"].as_str().unwrap_or_default()
}

/// A request's parameters: everything but `id` and `method`.
pub fn params(request: &Value) -> impl Serialize {
    struct Params<'a>(&'a Value);
    impl Serialize for Params<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let entries = self.0.as_object().into_iter().flatten();
            serializer.collect_map(entries.filter(|(key, _)| *key != "id" && *key != "method"))
        }
    }
    Params(request)
}
