//! `tixlctl batch`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use tiller_client::request;

use crate::context::Context;
use crate::failure::Usage;
use crate::{input, view};

#[derive(clap::Args)]
pub struct Args {
    /// Requests as on the wire: one a line, a JSON array, or {"requests": [...]}. - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the results, then take every edit back
    #[arg(long)]
    dry_run: bool,
}

/// A batch as it was read.
#[derive(Default)]
struct Script {
    requests: Vec<Value>,
    /// Each request's line, where requests stand alone and not in an array.
    lines: Vec<Option<usize>>,
    dry_run: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let name = input::name(&self.file);
        let script = Script::parse(&input::text(&self.file)?)
            .map_err(|problem| Usage(format!("{name}: {problem}")))?;
        let Script { requests, lines, dry_run } = script;
        let methods: Vec<String> =
            requests.iter().map(|step| request::method(step).to_owned()).collect();
        let mut batch = json!({"method": "batch", "dryRun": dry_run || self.dry_run});
        batch["requests"] = requests.into();
        let result = context.with_session(|session| {
            session.set_values_as_text(true);
            session.send(batch).map_err(|error| {
                let Some(index) = error.protocol().and_then(|error| error.index) else {
                    return error.into();
                };
                let line =
                    lines.get(index).copied().flatten().map_or_default(|line| format!(":{line}"));
                let method = methods.get(index).map_or_default(String::as_str);
                anyhow::Error::new(error).context(format!(
                    "{name}{line}: request {index} ({method}) failed, so nothing changed"
                ))
            })
        })?;
        context.report(&result, |result| {
            let steps = methods.iter().zip(result["results"].as_array().into_iter().flatten());
            Ok(steps
                .map(|(method, result)| format!("{method} {}\n", view::value(result)))
                .collect())
        })
    }
}

impl Script {
    fn parse(text: &str) -> Result<Self, String> {
        // No JSON string spans lines, so these are never inside one.
        let is_comment =
            |line: &str| ["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark));
        let text = &text
            .lines()
            .map(|line| if is_comment(line) { "" } else { line })
            .collect::<Vec<_>>()
            .join("\n");
        let mut script = Self::default();
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        let (mut line, mut counted) = (1, 0);
        loop {
            let start = text.len() - text[values.byte_offset()..].trim_start().len();
            line += text[counted..start].matches('\n').count();
            counted = start;
            match values.next().transpose().map_err(|error| format!("not JSON: {error}"))? {
                Some(value) => script.add(value, line)?,
                None if script.requests.is_empty() => {
                    return Err("there are no requests in it".to_owned());
                }
                None => return Ok(script),
            }
        }
    }

    fn add(&mut self, value: Value, line: usize) -> Result<(), String> {
        let (requests, line) = match value {
            Value::Array(requests) => (requests, None),
            Value::Object(mut batch)
                if batch.get("method").is_none_or(|method| method == "batch")
                    && batch.contains_key("requests") =>
            {
                self.dry_run |= batch.get("dryRun").is_some_and(|dry_run| dry_run == true);
                let is_known = |key: &str, value: &Value| {
                    ["id", "method", "requests"].contains(&key)
                        || (key == "dryRun" && value.is_boolean())
                };
                if let Some((key, value)) = batch.iter().find(|(key, value)| !is_known(key, value))
                {
                    return Err(format!(
                        "a batch takes 'requests' and a boolean 'dryRun', not '{key}': {value}"
                    ));
                }
                let Some(Value::Array(requests)) = batch.remove("requests") else {
                    return Err("'requests' must be an array".to_owned());
                };
                (requests, None)
            }
            request => (vec![request], Some(line)),
        };
        self.requests.extend(requests);
        self.lines.resize(self.requests.len(), line);
        Ok(())
    }
}
