//! The everyday methods, under short names.

use anyhow::{Context as _, Result};
use serde_json::Value;
use tiller_client::Session;
use tiller_protocol::*;

use super::{Params, Row};
use crate::view;

const OPERATOR: &str = "childId:OPERATOR";
const ANY_OPERATOR: &str = "?childId:OPERATOR";
const OPERATORS: &str = "childIds:OPERATOR";
const INPUT: &str = "childId.inputName:OPERATOR.INPUT";
const TARGET: &str = "targetChildId.targetInput:TARGET[.INPUT]";

const fn row<M: Method>(name: &'static str, positionals: &'static [&'static str]) -> Row {
    let show = |_: &mut Session, result: &RawJson| Ok(view::outline(&result.parse()?));
    Row {
        name,
        method: M::NAME,
        positionals,
        about: None,
        always: &[],
        omits: &[],
        rewords: &[],
        complete: |_, _| Ok(()),
        show,
    }
}

pub static TABLE: &[Row] = &[
    row::<Ping>("ping", &[]),
    row::<GetVersion>("version", &[]),
    row::<GetContext>("context", &[]),
    Row {
        show: |_, result| Ok(view::projects(&result.parse()?)),
        ..row::<ListProjects>("projects", &[])
    },
    row::<GetPaths>("paths", &[]),
    row::<NewProject>("new", &["name:NAME"]),
    row::<OpenProject>("open", &["?name:PROJECT"]),
    row::<OpenComposition>("enter", &["?instancePath:OPERATOR"]),
    row::<Save>("save", &[]),
    row::<Revert>("revert", &[]),
    Row {
        rewords: &[("project", "The project's name. Default: the open one.")],
        complete: default_to_open_project,
        show: |session, result| Ok(view::reloaded(session, &result.parse()?)),
        ..row::<Reload>("reload", &["?project:PROJECT"])
    },
    Row {
        show: |_, result| Ok(view::symbols(&result.parse()?)),
        ..row::<ListSymbols>("symbols", &["?query:QUERY"])
    },
    Row {
        complete: recognise_symbol_id,
        show: |_, result| Ok(view::symbol(&result.parse()?)),
        ..row::<GetSymbol>("symbol", &["?symbolName:SYMBOL"])
    },
    Row {
        always: &[("includeSlotNames", true)],
        show: |session, result| view::graph(session, &result.parse()?),
        ..row::<GetGraphState>("graph", &["?childIds:OPERATOR"])
    },
    Row {
        complete: recognise_symbol_id,
        ..row::<AddOp>("add", &["symbolName:SYMBOL", "?inputs:INPUT=VALUE"])
    },
    row::<DeleteOp>("delete", &[OPERATOR]),
    row::<DuplicateOps>("duplicate", &[OPERATORS]),
    row::<MoveOp>("move", &[OPERATOR, "?posX:X", "?posY:Y"]),
    row::<RenameOp>("rename", &[OPERATOR, "name:NAME"]),
    Row {
        rewords: &[("multiInputIndex", "Its place on a multi-input. Default: -1, the last.")],
        complete: |_, params| default(params, "multiInputIndex", -1),
        ..row::<Connect>("connect", &["sourceChildId.sourceOutput:SOURCE[.OUTPUT]", TARGET])
    },
    row::<Disconnect>("disconnect", &[TARGET]),
    row::<SetInput>("set", &[INPUT, "value:VALUE"]),
    row::<ResetInput>("reset", &[INPUT]),
    row::<Trigger>("trigger", &[INPUT]),
    row::<SetKeyframe>("key", &[INPUT, "value:VALUE"]),
    row::<RemoveKeyframe>("unkey", &[INPUT]),
    row::<SetBypass>("bypass", &[OPERATOR, "?bypassed:true|false"]),
    row::<SetDisabled>("disable", &[OPERATOR, "?disabled:true|false"]),
    row::<CombineOps>("combine", &["symbolName:NAME", OPERATORS]),
    row::<Layout>("layout", &["?childIds:OPERATOR"]),
    row::<SetBpm>("bpm", &["bpm:BPM"]),
    row::<Undo>("undo", &[]),
    row::<Redo>("redo", &[]),
    Row {
        about: Some(
            "Selects operators, or with none clears the selection. While nothing is pinned, the output view follows it.",
        ),
        omits: &["childId"],
        complete: |_, params| default(params, "childIds", Value::Array(Vec::new())),
        ..row::<Select>("select", &["?childIds:OPERATOR"])
    },
    row::<Pin>("pin", &[ANY_OPERATOR]),
    row::<Unpin>("unpin", &[]),
    row::<ResetView>("reset-view", &[]),
    Row { omits: &["seconds"], ..row::<SetTime>("time", &["?timeInSecs:SECONDS"]) },
    Row {
        about: Some("Starts playback."),
        always: &[("playing", true)],
        ..row::<SetPlayback>("play", &[])
    },
    Row {
        about: Some("Stops playback."),
        always: &[("playing", false)],
        omits: &["speed"],
        ..row::<SetPlayback>("pause", &[])
    },
    row::<PumpFrames>("pump", &["?count:FRAMES"]),
    Row {
        show: |session, result| Ok(view::screenshot(session, &result.parse()?)),
        rewords: &[("path", "A .png, .jpg or .jpeg file; missing folders are made.")],
        ..row::<Screenshot>("shot", &["path:FILE"])
    },
    Row {
        show: |_, result| Ok(view::pixels(&result.parse()?)),
        ..row::<ReadPixels>("pixels", &["x:X", "y:Y"])
    },
    row::<GetOutput>("output", &["?childId.outputName:OPERATOR[.OUTPUT]"]),
    Row {
        show: |session, result| Ok(view::diagnosis(session, &result.parse()?)),
        ..row::<Diagnose>("diagnose", &[ANY_OPERATOR])
    },
    Row {
        about: Some(
            "Gives each operator's time and GPU memory. It evaluates what is shown from scratch.",
        ),
        always: &[("profile", true)],
        show: |_, result| Ok(view::profile(&result.parse()?)),
        ..row::<GetUpdateStats>("profile", &[])
    },
    row::<GetMetrics>("metrics", &[]),
    row::<GetUiState>("ui", &[]),
    row::<SetAgentState>("agent", &["?state:STATE", "?note:NOTE"]),
];

fn default(params: &mut Params, name: &str, value: impl Into<Value>) -> Result<()> {
    params.entry(name).or_insert(value.into());
    Ok(())
}

fn recognise_symbol_id(_: &mut Session, params: &mut Params) -> Result<()> {
    let Some(id) = params.get("symbolName").and_then(Value::as_str).and_then(parse_guid) else {
        return Ok(());
    };
    params.remove("symbolName");
    default(params, "symbolId", id.to_string())
}

fn default_to_open_project(session: &mut Session, params: &mut Params) -> Result<()> {
    if params.contains_key("project") {
        return Ok(());
    }
    let context = session.call(&GetContext {})?;
    // TiXL does not say which project is open, but its root has the project's name.
    let root = context
        .composition_name
        .filter(|_| context.composition_path.is_some_and(|path| path.is_empty()));
    let name = context.project.map(|project| project.name).or(root);
    default(params, "project", name.context("name the project to reload")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_name_parameters_that_their_methods_declare() {
        for row in TABLE {
            let schema = row.declaration().params;
            let positionals =
                row.positionals.iter().flat_map(|spec| spec.split(':').next().unwrap().split('.'));
            for name in positionals.chain(row.hidden()) {
                assert!(
                    schema["properties"][name.trim_start_matches('?')].is_object(),
                    "{}: {name}",
                    row.name
                );
            }
        }
        <crate::Cli as clap::CommandFactory>::command().debug_assert();
    }
}
