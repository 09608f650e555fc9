//! The tools. Each is a type of parameters that implements [`Tool`], and a line in [`TOOLS`].

mod call;
mod cue;
mod edit;
mod export;
mod inspect;
mod look;
mod operators;
mod project;
mod timeline;

use anyhow::Result;
use rmcp::model::{CallToolResult, JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tiller_client::Error;
use tiller_protocol::{Diagnose, GetGraphState, Request, Screenshot};

use super::link::Link;
use super::reply::Reply;
use super::schema;
use crate::view;

/// The tools, in the order in which work needs them.
pub static TOOLS: &[Entry] = &[
    Entry::of::<project::Project>(),
    Entry::of::<operators::FindOperators>(),
    Entry::of::<edit::Edit>(),
    Entry::of::<timeline::Undo>(),
    Entry::of::<GetGraphState>(),
    Entry::of::<Screenshot>(),
    Entry::of::<look::Sheet>(),
    Entry::of::<Diagnose>(),
    Entry::of::<inspect::Logs>(),
    Entry::of::<timeline::Time>(),
    Entry::of::<operators::WriteOperator>(),
    Entry::of::<cue::RunCue>(),
    Entry::of::<export::Export>(),
    Entry::of::<call::Call>(),
];

/// A tool's parameters. The type's doc comment is the tool's description.
trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    /// Whether it changes nothing in the editor, and so may be tried again when the connection breaks.
    const READ_ONLY: bool = false;
    /// How to get what a long reply left out.
    const MORE: &str = "Ask for less at a time.";

    fn schema() -> Value {
        schema::of::<Self>()
    }

    fn run(self, link: &mut Link) -> Result<Reply>;
}

/// A [`Tool`] as a value.
pub struct Entry {
    pub name: &'static str,
    read_only: bool,
    more: &'static str,
    schema: fn() -> Value,
    run: fn(&mut Link, &[u8]) -> Result<Reply>,
}

impl Entry {
    const fn of<T: Tool>() -> Self {
        #[derive(serde::Deserialize)]
        struct Wrapped<T> {
            arguments: T,
        }
        let run = |link: &mut Link, line: &[u8]| {
            Request::parse(line)?.params::<Wrapped<T>>()?.arguments.run(link)
        };
        Self { name: T::NAME, read_only: T::READ_ONLY, more: T::MORE, schema: T::schema, run }
    }

    /// The tool as `tools/list` gives it.
    pub fn listing(&self) -> rmcp::model::Tool {
        let mut schema = rmcp::model::object((self.schema)());
        let help = schema.shift_remove("description").unwrap_or_default();
        rmcp::model::Tool::new(self.name, help.as_str().unwrap_or_default().to_owned(), schema)
            .with_annotations(ToolAnnotations::new().read_only(self.read_only))
    }

    /// Runs the tool. A failure is a result too, so that the model reads it.
    pub fn call(&self, link: &mut Link, arguments: JsonObject) -> CallToolResult {
        let mut arguments = Value::from(arguments);
        schema::read_json_text(&mut arguments, &(self.schema)());
        // The protocol's own reader forgives quoted numbers, and names a misspelt key's nearest spelling.
        let line = format!(r#"{{"arguments":{arguments}}}"#);
        let mut outcome = self.attempt(link, line.as_bytes());
        if self.read_only && matches!(cause(&outcome), Some(Error::Closed { .. })) {
            outcome = self.attempt(link, line.as_bytes());
        }
        let fate_unknown = !self.read_only
            && matches!(cause(&outcome), Some(Error::Closed { .. } | Error::NotAnswering { .. }));
        let advice = if fate_unknown {
            ". It was not sent again: check with read_graph before repeating it."
        } else {
            ""
        };
        let make = if outcome.is_ok() { CallToolResult::success } else { CallToolResult::error };
        let mut reply = outcome.unwrap_or_else(|error| (view::error(&error) + advice).into());
        if let Some(news) = link.news.take() {
            reply.text = format!("({news})\n{}", reply.text);
        }
        make(reply.into_content(self.more))
    }

    fn attempt(&self, link: &mut Link, line: &[u8]) -> Result<Reply> {
        let outcome = (self.run)(link, line);
        if cause(&outcome).is_some_and(Error::is_unreachable) {
            link.disconnect();
        }
        link.remember_project();
        outcome
    }
}

fn cause(outcome: &Result<Reply>) -> Option<&Error> {
    outcome.as_ref().err()?.downcast_ref()
}

/// A declared method's schema, with a description of the tool's own and without the parameters that the tool sets.
fn method_schema<M: JsonSchema>(help: &str, hidden: &[&str]) -> Value {
    let mut schema = schema::of::<M>();
    schema["description"] = help.into();
    if let Some(properties) = schema["properties"].as_object_mut() {
        properties.retain(|name, _| !hidden.contains(&name.as_str()));
    }
    schema
}
