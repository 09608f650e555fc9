//! Takes typed values out of a step, and refuses the keys that nobody took.

use serde::de::DeserializeOwned;

use super::Object;

pub(super) struct Fields {
    rest: Object,
    known: Vec<&'static str>,
}

impl Fields {
    pub fn new(fields: Object) -> Self {
        Self { rest: fields, known: Vec::new() }
    }

    pub fn optional<T: DeserializeOwned>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>, String> {
        self.known.push(key);
        let value = self.rest.shift_remove(key);
        value
            .map(serde_json::from_value)
            .transpose()
            .map_err(|error| format!("in `{key}`: {error}"))
    }

    pub fn required<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<T, String> {
        self.optional(key)?.ok_or_else(|| format!("`{key}` is missing"))
    }

    /// Hands over every key not yet taken.
    pub fn rest(&mut self) -> Object {
        std::mem::take(&mut self.rest)
    }

    pub fn finish(self) -> Result<(), String> {
        self.rest.keys().next().map_or(Ok(()), |key| Err(unknown("key", key, &self.known)))
    }
}

/// Names a word that is not among `known`, and the nearest that is.
pub(super) fn unknown(what: &str, word: &str, known: &[&str]) -> String {
    match tiller_protocol::nearest(word, known.iter().copied()) {
        Some(nearest) => format!("unknown {what} `{word}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{word}`; expected one of: {}", known.join(", ")),
    }
}
