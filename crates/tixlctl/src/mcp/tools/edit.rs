//! The tool that edits, in one batch.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tiller_client::{Error, Session, request};
use tiller_protocol::{
    GetContext, GetLogTail, GetOutput, LogLevel, METHODS, MethodDescription, MethodInfo, Pin,
    Screenshot, parse_guid,
};

use super::{Link, Reply, Tool, look, schema};
use crate::log_reader::{Cursor, Filter};
use crate::view;

/// Parameters that work but are left out of the tool's listing, to keep it short.
const RARE: &[&str] = &[
    "inputId",
    "symbolId",
    "compositionId",
    "timeInBars",
    "toTimeInBars",
    "inTangentAngle",
    "outTangentAngle",
];
/// Edits that work but are left out likewise, because they serve the window or would only nest.
const UNLISTED: &[&str] = &["batch", "pasteOps", "layoutSelection", "deleteSelection"];
const MOST_WARNINGS: usize = 20;

/// Changes the graph: all steps or none, as one undo step. The reply has the warnings that they caused. Later steps
/// can use the names that earlier ones gave. Example steps:
/// [{"method":"addOp","symbolName":"CubeMesh","name":"cube"},
/// {"method":"addOp","symbolName":"DrawMesh","name":"draw","inputs":{"Color":"#ff8000"}},
/// {"method":"connect","sourceChildId":"cube","targetChildId":"draw","targetInput":"Mesh"},
/// {"method":"setKeyframe","childId":"cube","inputName":"Rotation","timeInSecs":2,"value":"[0,90,0]"}]
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    #[serde(default)]
    steps: Vec<Value>,
    /// Afterwards, pin this operator in the output view, which look, sheet and export show.
    show: Option<String>,
    /// Return the picture too.
    #[serde(default)]
    look: bool,
}

impl Tool for Edit {
    const NAME: &str = "edit";
    const MORE: &str = "The edit is complete; see read_graph and logs.";

    fn schema() -> Value {
        let is_offered =
            |method: &&MethodInfo| method.is_action() && !UNLISTED.contains(&method.name);
        let edits: Vec<MethodDescription> =
            METHODS.iter().filter(is_offered).map(MethodInfo::describe).collect();
        let names: Vec<&str> = edits.iter().map(|edit| edit.name.as_str()).collect();
        let mut properties =
            Map::from_iter([("method".to_owned(), json!({"type": "string", "enum": names}))]);
        for (name, property) in
            edits.iter().flat_map(|edit| edit.params["properties"].as_object()).flatten()
        {
            let mut property = schema::plain(property);
            property.as_object_mut().and_then(|property| property.shift_remove("description"));
            properties.entry(name).or_insert(property);
        }
        properties["value"]["description"] =
            "As JSON or as text: 1.5, true, [1,0,0], #ff8000, an enum member, any words.".into();
        properties["inputs"]["description"] = "Values by input name.".into();
        let lines = edits.iter().map(|edit| {
            format!("\n{}: {}", view::signature(edit, RARE), view::summary(&edit.description))
        });
        let mut schema = schema::of::<Self>();
        schema["properties"]["steps"] = json!({
            "type": "array",
            "description": format!("Each step is a `method` with its parameters beside it:{}", lines.collect::<String>()),
            "items": {"type": "object", "properties": properties, "required": ["method"]},
        });
        schema
    }

    fn run(self, link: &mut Link) -> Result<Reply> {
        let session = link.session()?;
        let mut cursor = Cursor::at_end(session)?;
        let done = if self.steps.is_empty() { Value::Null } else { self.apply(session)? };
        let results = done["results"].as_array().map_or_default(Vec::as_slice);
        let command = done.get("commandId").map_or_default(|id| format!(" [command {id}]"));
        let mut lines = vec![format!("applied {}{command}", view::count(results.len(), "step"))];
        lines.extend(
            self.steps
                .iter()
                .zip(results)
                .enumerate()
                .filter_map(|(index, (step, result))| news(index, step, result)),
        );

        // The edit stands from here on. Reporting a later fault as the tool's failure would invite a repeat.
        let mut reply = self
            .follow_up(session, done["commandId"].as_u64())
            .unwrap_or_else(|error| format!("but then: {error:#}").into());
        if let Ok(log) =
            cursor.read(session, Filter { min_level: LogLevel::Warning, command_id: None })
        {
            let log = log.limit(MOST_WARNINGS);
            lines.extend(view::log_notes(&log, "maxCount in the logs tool"));
            lines.extend(view::log_lines(session, &log.tail.entries));
        }
        reply.text = format!("{}\n{}", lines.join("\n"), reply.text);
        Ok(reply)
    }
}

impl Edit {
    fn apply(&self, session: &mut Session) -> Result<Value> {
        session.send(json!({"method": "batch", "requests": self.steps})).map_err(|error| {
            let Some(index) = error.protocol().and_then(|error| error.index) else {
                return error.into();
            };
            let step =
                self.steps.get(index).map_or_default(|step| view::shorten(&step.to_string(), 200));
            anyhow::Error::new(error)
                .context(format!("nothing changed, because step {index} failed: {step}"))
        })
    }

    fn follow_up(&self, session: &mut Session, command_id: Option<u64>) -> Result<Reply> {
        if self.show.is_some() {
            session.call(&Pin { child_id: self.show.clone(), ..Default::default() })?;
        }
        evaluate_edited(session, command_id)?;
        if self.look {
            look::take(session, Screenshot::default())
        } else {
            Ok(String::new().into())
        }
    }
}

/// Operators report their faults only when something pulls them. Asking what a command caused does that.
fn evaluate_edited(session: &mut Session, command_id: Option<u64>) -> Result<(), Error> {
    if command_id.is_some() {
        return session.call(&GetLogTail { command_id, ..Default::default() }).map(drop);
    }
    let shown = session.call(&GetContext {})?.output_view.and_then(|view| view.child_id);
    let child_id = shown.map(|id| id.to_string());
    match session.call(&GetOutput { child_id, ..Default::default() }) {
        // There may be no output.
        Ok(_) | Err(Error::Protocol(_)) => Ok(()),
        Err(error) => Err(error),
    }
}

/// What a step's result tells that the caller cannot know already.
fn news(index: usize, step: &Value, result: &Value) -> Option<String> {
    let mut result = result.as_object()?.clone();
    result.shift_remove("commandId");
    let told = match request::method(step) {
        "addOp" if step["name"].is_string() => return None,
        "addOp" => view::short_id(parse_guid(result.get("childId")?.as_str()?)?),
        "setInput" | "resetInput" | "setKeyframe" | "removeKeyframe" | "moveKeyframe" => {
            return None;
        }
        _ if result.is_empty() => return None,
        _ => view::value(&result.into()),
    };
    Some(format!("step {index}, {}: {told}", request::method(step)))
}
