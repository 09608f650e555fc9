//! The checks that close a recording: the final graphs, the clock and the picture.

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Map, Value, json};
use tiller_protocol::{ChildState, Connection, ErrorCode, GraphState, InputState, Screenshot};

use super::names::{escaped, literal};
use super::{Recorder, graphs};
use crate::{Engine, Result, Session};

const BASELINE: &str = "final";

impl Recorder {
    pub(super) fn expect_state(&mut self, engine: &mut Engine) -> Result<()> {
        if engine.session.is_none() {
            return Ok(());
        }
        self.follow_files(engine)?;
        self.follow_clock(engine);
        self.script.comment("How it ended.");
        graphs(engine)?.iter().for_each(|graph| self.expect_graph(graph));
        let clock = json!({"time.timeInBars": {"equals": engine.clock.bars(), "within": 1e-9}, "time.bpm": engine.bpm()});
        self.script.push(json!({"check": "the clock", "method": "getContext", "expect": clock}));
        self.expect_picture(engine)
    }

    fn expect_graph(&mut self, graph: &GraphState) {
        let composition = self.names.of(graph.symbol_id);
        let counts = json!({"children": {"length": graph.children.len()}, "connections": {"length": graph.connections.len()}});
        let label = literal(&graph.symbol_name);
        self.script.push(json!({"check": label, "method": "getGraphState", "compositionId": composition, "expect": counts}));
        let mut wires_into = HashMap::<_, Vec<_>>::new();
        graph.connections.iter().for_each(|wire| {
            wires_into.entry(wire.target_parent_or_child_id).or_default().push(wire)
        });
        for child in &graph.children {
            let mut expect = child_state(child);
            expect.extend(self.wires(wires_into.get(&child.child_id).map_or(&[], Vec::as_slice)));
            self.script.push(json!({
                "check": format!("{label}: {}", literal(child.name.as_ref().unwrap_or(&child.symbol_name))),
                "method": "getGraphState",
                "compositionId": composition,
                "childIds": [self.names.of(child.child_id)],
                "includeSlotNames": true,
                "expect": expect,
            }));
        }
    }

    /// One expectation for each wired input: its sources, in order.
    fn wires(&self, wires: &[&Connection]) -> Map<String, Value> {
        let input = |wires: &[&Connection]| {
            let first = wires.first()?;
            let (child, slot) = (
                self.names.of(first.target_parent_or_child_id)?,
                escaped(json!(first.target_input)),
            );
            let query = format!(
                "connections[?@.targetParentOrChildId == '{child}' && @.targetInput == {slot}]"
            );
            let sources: Vec<_> =
                wires.iter().map(|wire| self.names.of(wire.source_parent_or_child_id)).collect();
            Some((query + ".sourceParentOrChildId", json!({"list": sources})))
        };
        wires.chunk_by(|a, b| a.target_slot_id == b.target_slot_id).filter_map(input).collect()
    }

    /// The picture is taken at a stated time, so that it does not depend on what state had built up before.
    fn expect_picture(&mut self, engine: &mut Engine) -> Result<()> {
        if shows_unwired_placeholder(engine.session()?) {
            self.script.comment("The output view shows a placeholder.");
            return Ok(());
        }
        let stem = self.path.file_stem().unwrap_or_default();
        let file = self
            .path
            .with_file_name(Path::new("baselines").join(stem).join(format!("{BASELINE}.png")));
        let time = engine.clock.bars() * engine.seconds_per_bar();
        let path = Some(file.to_string_lossy().into());
        match engine.call(&Screenshot { path, time_in_secs: Some(time), ..Screenshot::default() }) {
            Ok(_) => self.script.push(json!({"baseline": BASELINE, "time": time})),
            Err(error) if error.code == ErrorCode::NoOutput => {
                self.script.comment("The output view shows no picture.")
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// A project file names a placeholder's outputs only in wires, so in the replay such a one has none to show.
fn shows_unwired_placeholder(session: &Session) -> bool {
    let document = session.document();
    let shown = session.output_view().instance.as_ref().and_then(|it| it.child(document));
    shown.is_some_and(|(graph, child)| {
        document.signature(&session.library, child.symbol).is_none()
            && graph.wires().all(|wire| wire.source.child != child.id)
    })
}

fn child_state(child: &ChildState) -> Map<String, Value> {
    let flag = |is_set: bool| json!({"exists": is_set});
    let mut fields = json!({"symbolName": child.symbol_name, "inputs": child.inputs.iter().map(input_state).collect::<Value>()});
    if let Some(name) = &child.name {
        fields["name"] = name.as_str().into();
    }
    Map::from_iter([
        ("children[0]".into(), json!({"contains": escaped(fields)})),
        ("children[0].isBypassed".into(), flag(child.is_bypassed)),
        ("children[0].isDisabled".into(), flag(child.is_disabled)),
    ])
}

fn input_state(input: &InputState) -> Value {
    let mut state = json!({"name": input.name, "value": input.value});
    // A gradient's steps get new ids in every run.
    for step in state
        .pointer_mut("/value/Gradient/Steps")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
    {
        step.as_object_mut().map(|step| step.shift_remove("Id"));
    }
    if !input.keyframes.is_empty() {
        let keys = input.keyframes.iter();
        let key = |key: &tiller_protocol::Keyframe| json!({"timeInBars": key.time_in_bars, "value": key.value, "interpolation": key.interpolation});
        state["keyframes"] = keys.map(key).collect();
    }
    state
}
