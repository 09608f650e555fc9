//! Reads for TiXL, which shows stale state until frames have passed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tiller_protocol::{
    self as protocol, GetContext, GetGraphState, GetLogTail, GetOutput, GraphState, Screenshot,
    ScreenshotTarget, SetPlayback, SetTime,
};

use super::Tixl;
use super::children::find_child;
use crate::{Error, LOG_CAPACITY};

/// The most frames that TiXL advises waiting after a change.
const FRAMES_TO_SETTLE: i64 = 25;

impl Tixl<'_> {
    pub(super) fn graph_state(&mut self, read: &GetGraphState) -> Result<GraphState, Error> {
        let mut top = self.graph(read.composition_id.as_deref())?;
        let context = self.client.call(&GetContext {})?;
        if context.composition_symbol_id == Some(top.symbol_id) {
            top.selected_children = context.selected_children.unwrap_or_default();
        }
        let keys = read.child_ids.iter().flatten();
        let wanted: HashSet<_> =
            keys.map(|key| Ok(find_child(&top, key)?.child_id)).collect::<Result<_, Error>>()?;
        trim(&mut top, read);
        if read.child_ids.is_some() {
            top.children.retain(|child| wanted.contains(&child.child_id));
            top.connections.retain(|wire| {
                wanted.contains(&wire.source_parent_or_child_id)
                    || wanted.contains(&wire.target_parent_or_child_id)
            });
        }
        let mut seen = HashSet::from([top.symbol_id]);
        let mut level: Vec<_> = top.children.iter().map(|child| child.symbol_id).collect();
        for _ in (1..read.depth.unwrap_or(1)).take(protocol::MAX_NESTING) {
            for symbol in
                std::mem::take(&mut level).into_iter().filter(|symbol| seen.insert(*symbol))
            {
                let mut graph = self.graph(Some(&symbol.to_string()))?;
                trim(&mut graph, read);
                level.extend(graph.children.iter().map(|child| child.symbol_id));
                top.nested.extend(Some(graph).filter(|graph| !graph.children.is_empty()));
            }
        }
        Ok(top)
    }

    /// TiXL limits the newest entries before it filters them, which hides older errors.
    pub(super) fn log_tail(&mut self, read: GetLogTail) -> Result<Value, Error> {
        if read.since_seq.is_some_and(|seq| seq >= 0) || read.min_level.is_none() {
            return self.forward(&read);
        }
        let wanted = usize::try_from(read.max_count.unwrap_or(200)).unwrap_or(0);
        let mut tail = self.forward(&GetLogTail { max_count: Some(LOG_CAPACITY), ..read })?;
        if let Some(entries) = tail.get_mut("entries").and_then(Value::as_array_mut) {
            entries.drain(..entries.len().saturating_sub(wanted));
        }
        Ok(tail)
    }

    pub(super) fn output(&mut self, mut read: GetOutput) -> Result<Value, Error> {
        if read.read_count.is_some() {
            self.require_later("the parameter 'readCount' of the method 'getOutput'")?;
        }
        self.resolve(None, read.child_id.as_mut())?;
        self.forward(&GetOutput { update: true, ..read })
    }

    pub(super) fn screenshot(&mut self, mut shot: Screenshot) -> Result<Value, Error> {
        if shot.target == Some(ScreenshotTarget::Ui) {
            self.require_later("the target 'ui' of the method 'screenshot'")?;
        }
        let Some(time) = shot.time_in_secs.take() else { return self.capture(shot) };
        let clock = self.client.call(&GetContext {})?.time;
        self.forward(&SetPlayback { speed: Some(0.0), playing: None, loop_in_bars: None })?;
        self.forward(&SetTime { time_in_secs: Some(time), ..Default::default() })?;
        let result = self.capture(shot);
        self.forward(&SetTime { time_in_bars: Some(clock.time_in_bars), ..Default::default() })?;
        self.forward(&SetPlayback {
            speed: Some(clock.playback_speed),
            playing: None,
            loop_in_bars: None,
        })?;
        result
    }

    fn capture(&mut self, shot: Screenshot) -> Result<Value, Error> {
        let scratch = tempfile::tempdir().map_err(Error::io("make a temporary folder"))?;
        let path =
            shot.path.as_ref().map_or_else(|| scratch.path().join("shot.png"), PathBuf::from);
        if !path.extension().is_some_and(|given| {
            ["png", "jpg", "jpeg"].iter().any(|known| given.eq_ignore_ascii_case(known))
        }) {
            return Err(
                protocol::Error::invalid_param("'path' must end in .png, .jpg or .jpeg.").into()
            );
        }
        // With no folder TiXL reports success and writes nothing.
        let folder = path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder).map_err(Error::io(format!("make {}", folder.display())))?;
        self.pump(FRAMES_TO_SETTLE)?;
        let result = self.forward(&Screenshot {
            path: Some(path.to_string_lossy().into_owned()),
            ..shot.clone()
        })?;
        if shot.path.is_some() {
            return Ok(result);
        }
        let png = std::fs::read(&path).map_err(Error::io("read TiXL's screenshot"))?;
        Ok(json!({"pngBase64": BASE64_STANDARD.encode(png)}))
    }
}

/// Turns a graph with all its inputs into the one that was asked for.
fn trim(graph: &mut GraphState, read: &GetGraphState) {
    if read.include_slot_names {
        let inputs = graph
            .children
            .iter()
            .flat_map(|child| child.inputs.iter().map(move |input| (child.child_id, input)));
        let names: HashMap<_, _> =
            inputs.map(|(child, input)| ((child, input.id), &input.name)).collect();
        for wire in &mut graph.connections {
            wire.target_input =
                names.get(&(wire.target_parent_or_child_id, wire.target_slot_id)).copied().cloned();
        }
    }
    for child in &mut graph.children {
        child.inputs.retain(|input| read.include_defaults || !input.is_default);
    }
}
