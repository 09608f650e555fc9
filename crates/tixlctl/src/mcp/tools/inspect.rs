//! The tools that read the graph, its faults and the log.

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tiller_protocol::{Diagnose, GetGraphState, LogLevel};

use super::{Link, Reply, Tool, method_schema};
use crate::log_reader::{Cursor, Filter, LEVELS};
use crate::view;

impl Tool for GetGraphState {
    const NAME: &str = "read_graph";
    const READ_ONLY: bool = true;
    const MORE: &str =
        "Read a part of the graph with childIds; call getGraphState for exact, uncut values.";

    fn schema() -> Value {
        let help = "Reads the graph, one operator a line: `name = Kind Input<-source.Output Input=value`, with \
                    keyframes and faults. An operator with no name goes by the start of its id.";
        method_schema::<Self>(help, &["includeSlotNames"])
    }

    fn run(self, link: &mut Link) -> Result<Reply> {
        let session = link.session()?;
        let state = session.call(&Self { include_slot_names: true, ..self })?;
        Ok(view::graph(session, &state)?.into())
    }
}

impl Tool for Diagnose {
    const NAME: &str = "diagnose";
    const READ_ONLY: bool = true;
    const MORE: &str = "Mend these first, or give a childId further upstream.";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let session = link.session()?;
        let diagnosis = session.call(&self)?;
        Ok(view::diagnosis(session, &diagnosis).into())
    }
}

/// Reads the editor's log: by default, what is new since this tool last read it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Logs {
    /// debug, info, warn or error. Default: info.
    min_level: Option<String>,
    /// Only what this command caused, new or not.
    command_id: Option<u64>,
    /// Also the entries that were read before.
    #[serde(default)]
    all: bool,
    /// The newest so many. Default: 40.
    max_count: Option<usize>,
}

impl Tool for Logs {
    const NAME: &str = "logs";
    const READ_ONLY: bool = true;
    const MORE: &str = "Set `all` with a lower maxCount or a higher minLevel.";

    fn run(self, link: &mut Link) -> Result<Reply> {
        let level = self.min_level.as_deref().unwrap_or("info");
        ensure!(
            LEVELS.iter().any(|known| known.eq_ignore_ascii_case(level)),
            "`minLevel` is one of {}",
            LEVELS.join(", ")
        );
        let from_start = self.all || self.command_id.is_some();
        let mut cursor = if from_start { Cursor::default() } else { link.log_cursor.clone() };
        let session = link.session()?;
        let filter =
            Filter { min_level: LogLevel::from_filter(level), command_id: self.command_id };
        let excerpt = cursor.read(session, filter)?.limit(self.max_count.unwrap_or(40));
        let lines = [
            view::log_notes(&excerpt, "maxCount and set `all`"),
            view::log_lines(session, &excerpt.tail.entries),
        ]
        .concat();
        if !from_start {
            link.log_cursor = cursor;
        }
        Ok(if lines.is_empty() { "no entries".to_owned() } else { lines.join("\n") }.into())
    }
}
