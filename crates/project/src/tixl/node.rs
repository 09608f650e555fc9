//! A forgiving view of TiXL's JSON with comments: what is absent or of another type reads as nothing.

use std::path::Path;

use glam::Vec2;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use serde_json::Value as Json;

use crate::error::Result;
use crate::files::broken_at;

/// Parses a file's text.
pub(super) fn parse<'a>(path: &Path, text: &'a str) -> Result<Option<Value<'a>>> {
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
    parsed
        .map(|it| it.value)
        .map_err(|error| broken_at(path, text, error.range().start, error.kind().to_string()))
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    value: Option<&'a Value<'a>>,
    text: &'a str,
}

impl<'a> Node<'a> {
    pub fn new(value: Option<&'a Value<'a>>, text: &'a str) -> Self {
        Self { value, text }
    }

    pub fn get(self, key: &str) -> Self {
        let property = self.value.and_then(Value::as_object).and_then(|object| object.get(key));
        Self { value: property.map(|property| &property.value), ..self }
    }

    pub fn items(self) -> impl Iterator<Item = Node<'a>> {
        let elements =
            self.value.and_then(Value::as_array).into_iter().flat_map(|array| &array.elements);
        elements.map(move |value| Self { value: Some(value), ..self })
    }

    pub fn exists(self) -> bool {
        self.value.is_some()
    }

    pub fn text(self) -> &'a str {
        self.value.and_then(Value::as_string_lit).map_or("", |string| &string.value)
    }

    /// The name in the comment that follows a GUID.
    pub fn comment(self) -> &'a str {
        let after = self.value.and_then(|value| self.text.get(value.end()..));
        after
            .and_then(|rest| rest.trim_start().strip_prefix("/*")?.split_once("*/"))
            .map_or("", |(name, _)| name)
    }

    pub fn number(self) -> Option<f64> {
        let text = self.value?.as_number_lit().map_or(self.text(), |number| number.value);
        text.parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn flag(self) -> bool {
        self.value.and_then(Value::as_boolean_lit).is_some_and(|it| it.value)
            || self.text().eq_ignore_ascii_case("true")
    }

    pub fn point(self) -> Option<Vec2> {
        Some(Vec2::new(self.get("X").number()? as f32, self.get("Y").number()? as f32))
    }

    pub fn json(self) -> Json {
        let source = self
            .value
            .and_then(|value| self.text.get(value.start()..value.end()))
            .unwrap_or_default();
        jsonc_parser::parse_to_serde_value(source, &Default::default()).unwrap_or_default()
    }
}
