//! The editor's state, the method table, and the methods that control it.

use std::collections::HashMap;

use serde_json::{Value, json};
use uuid::Uuid;

use crate::frames::Frames;
use crate::graph::Graph;
use crate::params::{Failure, Outcome, Params, fail, not_found};

pub const BPM: f64 = 120.0;
pub const SECONDS_PER_BAR: f64 = 240.0 / BPM;

pub struct Project {
    pub id: Uuid,
    pub name: String,
    pub display_name: String,
    pub graph: Graph,
}

#[derive(Default)]
pub struct Editor {
    pub projects: Vec<Project>,
    pub open: Option<usize>,
    pub selected: Option<Uuid>,
    /// A child, or the open project's root.
    pub pinned: Option<Uuid>,
    /// Each step is a project and the graph to give it back.
    pub undo: Vec<(usize, Graph)>,
    pub redo: Vec<(usize, Graph)>,
    pub structure_version: u64,
    pub bars: f64,
    pub speed: f64,
    pub log: Vec<Value>,
    pub frames: Frames,
    /// The last evaluated value of each child.
    pub cache: HashMap<Uuid, Value>,
}

impl Editor {
    pub fn new() -> Self {
        let mut editor = Self::default();
        editor.add_project("pixtur._agentTests");
        editor.add_project("pixtur._Tests");
        editor.write_log("Info", "Debug server is listening", None);
        editor
    }

    /// Runs a request, apart from the frames that `pumpFrames` waits for.
    pub fn call(&mut self, method: &str, params: &Params<'_>) -> Outcome {
        match method {
            "ping" | "shutdown" | "resetView" | "pumpFrames" => Ok(json!({})),
            "getVersion" => Ok(json!({ "protocolVersion": 1, "editorVersion": "4.3.0.2" })),
            "getStructureVersion" => Ok(json!({ "symbolStructureVersion": self.projects.len() })),
            "getLogTail" => self.log_tail(params),
            "getContext" => Ok(self.context()),
            "getGraphState" => self.graph_state(params),
            "getMetrics" => Ok(crate::reads::metrics()),
            "getOutput" => self.output(params),
            "screenshot" => self.screenshot(params),
            "openProject" => self.open_project(params),
            "newProject" => params.required("name").map(|name| self.add_project(name)),
            "reload" => self
                .project_named(params.required("project")?)
                .map(|_| json!({ "durationSeconds": 1.1 })),
            "addOp" => self.edit(params, Graph::add),
            "connect" => self.connect(params),
            "deleteOp" => self.edit(params, Graph::delete),
            "setInput" => self.edit(params, Graph::set_input),
            "setBypass" => self.edit(params, Graph::set_bypass),
            "select" => self.select(params),
            "pin" => self.pin(params),
            "undo" | "redo" => Ok(self.step_history(method == "undo")),
            "setTime" => self.set_time(params),
            "setPlayback" => self.set_playback(params),
            "setAgentState" => match params.text("state").unwrap_or_default() {
                state @ ("" | "busy" | "ready") => Ok(json!({ "state": state })),
                _ => fail("INVALID_PARAM", "state"),
            },
            _ => fail("UNKNOWN_METHOD", method),
        }
    }

    pub fn write_log(&mut self, level: &str, message: &str, source: Option<Uuid>) {
        let seq = self.log.len();
        self.log.push(json!({ "seq": seq, "time": "12:00:00.000", "level": level, "message": message, "sourceId": source }));
    }

    pub fn focused(&self) -> Outcome<usize> {
        self.open.ok_or_else(|| Failure("NO_COMPOSITION", "no composition is focused".to_owned()))
    }

    pub fn composition(&self, params: &Params<'_>) -> Outcome<usize> {
        params
            .text("compositionId")
            .map_or_else(|| self.focused(), |_| self.project_with(params.guid("compositionId")))
    }

    fn project_with(&self, id: Option<Uuid>) -> Outcome<usize> {
        self.projects
            .iter()
            .position(|project| Some(project.id) == id)
            .ok_or_else(|| not_found("symbol"))
    }

    fn project_named(&self, name: &str) -> Outcome<usize> {
        let fits = |project: &Project| {
            [&project.name, &project.display_name].iter().any(|n| n.eq_ignore_ascii_case(name))
        };
        self.projects.iter().position(fits).ok_or_else(|| not_found("project"))
    }

    fn add_project(&mut self, namespace: &str) -> Value {
        let (id, name) =
            (Uuid::new_v4(), namespace.rsplit('.').next().unwrap_or(namespace).to_owned());
        let display_name = format!("{name} ({namespace})");
        let result = json!({ "displayName": display_name, "homeSymbolId": id });
        self.projects.push(Project { id, name, display_name, graph: Graph::default() });
        result
    }

    fn open_project(&mut self, params: &Params<'_>) -> Outcome {
        let index = match (params.text("symbolId"), params.guid("symbolId")) {
            (None, _) => self.project_named(params.required("name")?)?,
            (_, None) => return fail("INVALID_PARAM", "symbolId"),
            (_, id) => self.project_with(id)?,
        };
        let (project, pin) = (&self.projects[index], params.flag("pinOutput")?.unwrap_or(true));
        (self.open, self.selected, self.pinned) = (Some(index), None, pin.then_some(project.id));
        self.frames.disturb();
        Ok(
            json!({ "rootSymbolId": project.id, "rootSymbolName": project.name, "pinnedOutput": pin }),
        )
    }

    fn select(&mut self, params: &Params<'_>) -> Outcome {
        self.focused()?;
        self.selected = Some(
            params.guid("childId").ok_or_else(|| Failure("MISSING_PARAM", "childId".to_owned()))?,
        );
        self.frames.disturb();
        Ok(json!({}))
    }

    fn pin(&mut self, params: &Params<'_>) -> Outcome {
        self.pinned = Some(self.projects[self.focused()?].graph.child(params.guid("childId"))?.id);
        self.frames.disturb();
        Ok(json!({}))
    }

    fn set_time(&mut self, params: &Params<'_>) -> Outcome {
        let from_seconds = params.number("timeInSecs")?.map(|seconds| seconds / SECONDS_PER_BAR);
        self.bars = params.number("timeInBars")?.or(from_seconds).unwrap_or(self.bars);
        Ok(json!({ "timeInBars": self.bars, "timeInSecs": self.bars * SECONDS_PER_BAR }))
    }

    fn set_playback(&mut self, params: &Params<'_>) -> Outcome {
        self.speed = params
            .number("speed")?
            .or(params.flag("playing")?.map(f64::from))
            .unwrap_or(self.speed);
        Ok(json!({ "playbackSpeed": self.speed }))
    }
}
