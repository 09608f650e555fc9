//! Reads parameters the way that .NET's JSON library converts them.

use serde_json::{Map, Value};
use uuid::Uuid;

/// An error's code and detail.
pub struct Failure(pub &'static str, pub String);

pub type Outcome<T = Value> = Result<T, Failure>;

pub fn fail<T>(code: &'static str, detail: impl Into<String>) -> Outcome<T> {
    Err(Failure(code, detail.into()))
}

pub fn not_found(what: &str) -> Failure {
    Failure("NOT_FOUND", format!("{what} not found"))
}

pub struct Params<'a>(pub &'a Map<String, Value>);

impl Params<'_> {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str()
    }

    pub fn required(&self, key: &str) -> Outcome<&str> {
        self.text(key)
            .filter(|text| !text.trim().is_empty())
            .map_or_else(|| fail("MISSING_PARAM", key), Ok)
    }

    pub fn guid(&self, key: &str) -> Option<Uuid> {
        self.text(key)?.parse().ok()
    }

    pub fn number(&self, key: &str) -> Outcome<Option<f64>> {
        self.convert(key, number)
    }

    pub fn flag(&self, key: &str) -> Outcome<Option<bool>> {
        self.convert(key, flag)
    }

    fn convert<T>(&self, key: &str, convert: fn(&Value) -> Option<T>) -> Outcome<Option<T>> {
        let thrown = |value| {
            Failure("INTERNAL_ERROR", format!("System.InvalidCastException: {key} is {value}"))
        };
        self.0.get(key).map(|value| convert(value).ok_or_else(|| thrown(value))).transpose()
    }
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

pub fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.to_lowercase().parse().ok())
}
