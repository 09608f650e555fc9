//! Writes what happens in the editor as a cue that replays on a fresh one.

mod builder;
mod ending;
mod mirror;
mod names;
mod opening;
mod script;

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use tiller_graph::SymbolId;
use tiller_protocol::{
    AddOp, Batch, CancelRender, Dispatch, Error, ErrorCode, GetGraphState, GraphState, Kind,
    Method, NewProject, OpenProject, PumpFrames, RawJson, Recording, Redo, Reload, Request, Revert,
    Save, SetAgentState, SetTime, Shutdown, StartRecording, StartRender, StopRecording, Undo,
};

use self::mirror::Mirror;
use self::names::Names;
use self::script::Script;
use crate::{Engine, Result, files};

/// Methods that act on the world outside the graph, and that a replay must not repeat. What `reload` finds comes by
/// [`files_reread`].
const NOT_REPLAYED: [&str; 9] = [
    Reload::NAME,
    Save::NAME,
    NewProject::NAME,
    Shutdown::NAME,
    SetAgentState::NAME,
    StartRender::NAME,
    CancelRender::NAME,
    StartRecording::NAME,
    StopRecording::NAME,
];

/// A recording in progress.
pub(crate) struct Recorder {
    path: PathBuf,
    script: Script,
    names: Names,
    /// How many scratch projects the cue has made.
    scratch_projects: usize,
    mirror: Mirror,
    /// For each of the editor's undo steps since the last rebuild, how many the replay has in its place.
    undo: Vec<usize>,
    redo: Vec<usize>,
    /// The undo step that the running call made, with its gesture.
    new_step: Option<Option<u64>>,
    /// The gesture of the newest undo step.
    gesture: Option<u64>,
    /// Where the replay's clock stands, if that is known.
    bars: Option<f64>,
}

pub(crate) fn start(engine: &mut Engine, request: StartRecording) -> Result<Recording> {
    if let Some(running) = &engine.recorder {
        let detail =
            format!("A recording to {} is running. Stop it first.", running.path.display());
        return Err(Error::new(ErrorCode::InvalidState, detail));
    }
    let path = files::output_path("path", &request.path, &["cue"])?;
    // Refusing comes before an older cue of this name is replaced.
    engine.session.as_ref().map(mirror::last_good_texts).transpose()?;
    let mut recorder = Recorder {
        script: Script::create(&path).map_err(|error| unwritable(&path, &error))?,
        path,
        names: Names::default(),
        scratch_projects: 0,
        mirror: Mirror::default(),
        undo: Vec::new(),
        redo: Vec::new(),
        new_step: None,
        gesture: None,
        bars: None,
    };
    recorder.rebuild(engine)?;
    Ok(engine.recorder.insert(recorder).summary())
}

pub(crate) fn stop(engine: &mut Engine, _: StopRecording) -> Result<Recording> {
    let recorder = engine.recorder.take();
    let mut recorder = recorder
        .ok_or_else(|| Error::new(ErrorCode::InvalidState, "Nothing is being recorded."))?;
    let expected = recorder.expect_state(engine);
    recorder.script.finish().map_err(|error| unwritable(&recorder.path, &error))?;
    expected.map(|()| recorder.summary())
}

/// Records a call that has succeeded and was no read.
pub(crate) fn record(engine: &mut Engine, request: &Request<'_>, reply: &RawJson) {
    with_recorder(engine, |recorder, engine| recorder.call(engine, request, reply));
}

/// Records what reading the project's files again has changed, whoever asked for that.
pub(crate) fn files_reread(engine: &mut Engine, is_document_replaced: bool) {
    with_recorder(engine, |recorder, engine| match is_document_replaced {
        true => recorder.rebuild(engine),
        false => recorder.follow_files(engine),
    });
}

fn with_recorder(
    engine: &mut Engine,
    record: impl FnOnce(&mut Recorder, &mut Engine) -> Result<()>,
) {
    let Some(mut recorder) = engine.recorder.take() else { return };
    if let Err(error) = record(&mut recorder, engine) {
        tracing::warn!("The recording misses a step: {}", error.detail);
    }
    engine.recorder = Some(recorder);
}

impl Recorder {
    /// Notes that the running call has made an undo step, or with a gesture may have joined one.
    pub fn note_undo_step(&mut self, gesture: Option<u64>) {
        self.new_step = Some(gesture);
    }

    fn summary(&self) -> Recording {
        Recording { path: self.path.display().to_string(), steps: self.script.steps() }
    }

    fn call(&mut self, engine: &mut Engine, request: &Request<'_>, reply: &RawJson) -> Result<()> {
        let new_step = self.new_step.take();
        let mut reply: Value = reply.parse().map_err(|error| Error::internal(error.to_string()))?;
        match request.method()? {
            method if NOT_REPLAYED.contains(&method) => Ok(()),
            OpenProject::NAME | Revert::NAME => self.rebuild(engine),
            _ if engine.session.is_none() => Ok(()),
            method @ (Undo::NAME | Redo::NAME) => {
                self.travel(engine, method, !reply["commandId"].is_null())
            }
            method => {
                let Some(step) = replayable(engine, &mut self.names, request, &mut reply)? else {
                    return Ok(());
                };
                self.copy_media_named_in(engine.session()?, &step);
                let Some(mut step) = self.names.request(step) else { return self.rebuild(engine) };
                self.names.learn(engine.session()?, &mut step, &reply);
                if method != SetTime::NAME {
                    self.follow_clock(engine);
                }
                // In real time, frames pass at their own pace; the replay catches up before its next step.
                self.bars = (method != PumpFrames::NAME).then(|| engine.clock.bars());
                self.push(step.into(), new_step, engine.gesture().is_some());
                Ok(())
            }
        }
    }

    fn push(&mut self, step: Value, new_step: Option<Option<u64>>, is_in_gesture: bool) {
        let joins = new_step.is_some_and(|gesture| gesture.is_some() && gesture == self.gesture);
        // A drag is many settings of the same thing, of which only the last matters.
        if (joins || (is_in_gesture && new_step.is_none())) && self.script.overwrite_last(&step) {
            return;
        }
        self.script.push(step);
        if let Some(gesture) = new_step {
            match self.undo.last_mut() {
                Some(count) if joins => *count += 1,
                _ => self.undo.push(1),
            }
            self.redo.clear();
            self.gesture = gesture;
        }
    }

    /// The replay's history begins with the recording, so what lies before that takes a rebuild.
    fn travel(&mut self, engine: &mut Engine, method: &str, has_changed: bool) -> Result<()> {
        let (from, to) = if method == Undo::NAME {
            (&mut self.undo, &mut self.redo)
        } else {
            (&mut self.redo, &mut self.undo)
        };
        let Some(count) = from.pop() else {
            return if has_changed { self.rebuild(engine) } else { Ok(()) };
        };
        to.push(count);
        self.gesture = None;
        let step = json!({"method": method});
        self.script.push(if count == 1 { step } else { json!({"repeat": count, "do": [step]}) });
        Ok(())
    }

    /// In a window time passes by itself, and in the replay only on request.
    fn follow_clock(&mut self, engine: &Engine) {
        let bars = engine.clock.bars();
        if engine.options.real_time && self.bars.replace(bars) != Some(bars) {
            self.script.push(json!({"method": SetTime::NAME, "timeInBars": bars}));
        }
    }
}

/// A request as a plain step, or `None` if it changes nothing. A batch loses its reads, and `reply` their results.
fn replayable(
    engine: &Engine,
    names: &mut Names,
    request: &Request<'_>,
    reply: &mut Value,
) -> Result<Option<Map<String, Value>>> {
    let method = request.method()?;
    let params: Map<String, Value> = match method {
        _ if engine.router.method(method)?.kind == Kind::Read => return Ok(None),
        Dispatch::NAME => {
            return replayable(engine, names, &request.params::<Dispatch>()?.request()?, reply);
        }
        Batch::NAME => {
            let batch: Batch = request.params()?;
            let (mut requests, mut results) = (Vec::new(), Vec::new());
            for (step, mut result) in
                batch.steps().zip(reply["results"].as_array().cloned().unwrap_or_default())
            {
                if let Some(step) = replayable(engine, names, &step?, &mut result)? {
                    requests.push(Value::from(step));
                    results.push(result);
                }
            }
            if batch.dry_run || requests.is_empty() {
                return Ok(None);
            }
            reply["results"] = results.into();
            Map::from_iter([("requests".into(), requests.into())])
        }
        AddOp::NAME => {
            let mut params: Map<String, Value> = request.params()?;
            if let Some(added) = reply["symbolId"].as_str().and_then(SymbolId::parse) {
                params.retain(|key, _| key != "symbolId" && key != "symbolName");
                params.shift_insert(
                    0,
                    "symbolName".into(),
                    names.operator(engine.session()?, added).into(),
                );
            }
            params
        }
        _ => request.params()?,
    };
    Ok(Some(std::iter::once(("method".into(), method.into())).chain(params).collect()))
}

/// Every graph of the open project, the root first.
fn graphs(engine: &mut Engine) -> Result<Vec<GraphState>> {
    let session = engine.session()?;
    let others =
        session.document().symbols().map(|symbol| symbol.id()).filter(|id| *id != session.root());
    let ids: Vec<_> =
        std::iter::once(session.root()).chain(others).map(|id| id.to_string()).collect();
    let read = |id| GetGraphState {
        composition_id: Some(id),
        include_slot_names: true,
        ..GetGraphState::default()
    };
    ids.into_iter().map(|id| engine.call(&read(id))).collect()
}

fn unwritable(path: &Path, error: &std::io::Error) -> Error {
    Error::new(ErrorCode::SaveFailed, format!("Cannot write {}: {error}.", path.display()))
}
