//! Gives a problem its line and column in a project file.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use tiller_graph::GraphError;

use crate::ProjectError;
use crate::error::Result;
use crate::files::broken_at;

/// The file's text, for placing errors.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Text<'_> {
    /// `part` is a slice of the text.
    pub fn error(&self, part: &str, problem: impl ToString) -> ProjectError {
        let offset = self.text.substr_range(part).map_or(0, |range| range.start);
        broken_at(self.path, self.text, offset, problem.to_string())
    }

    pub fn refusal(self, at: &RawValue) -> impl Fn(GraphError) -> ProjectError {
        move |error| self.error(at.get(), error)
    }

    pub fn syntax_error(&self, part: &str, error: &serde_json::Error) -> ProjectError {
        let line_start: usize =
            part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let rest = &part[part.floor_char_boundary(line_start + error.column().saturating_sub(1))..];
        if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker)) {
            return self.error(rest, "a merge conflict is not resolved");
        }
        let message = error.to_string();
        self.error(rest, message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem))
    }

    pub fn parse<T: DeserializeOwned>(&self, raw: &RawValue) -> Result<T> {
        serde_json::from_str(raw.get()).map_err(|error| self.syntax_error(raw.get(), &error))
    }
}
