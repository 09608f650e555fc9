//! `tixlctl render`.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use tiller_client::{Error, Launch, Session};
use tiller_protocol::{
    self as protocol, CancelRender, ErrorCode, GetContext, GetGraphState, GetRenderStatus,
    GetShaderErrors, GetSymbol, GraphState, OpenProject, RenderStatus, StartRender,
};
use uuid::Uuid;

use crate::context::Context;
use crate::failure::Usage;
use crate::input::finite;
use crate::slot::Slot;
use crate::{duration, view};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  tixlctl render Sting -o sting.mov --duration 6 --size 1920x1080
  tixlctl render Sting -o 'frames/####.png' --duration 6 --frames 120..239
  tixlctl render LowerThird -o ada.webm --set Caption.English='Ada Lovelace'"
)]
pub struct Args {
    /// A project's name or folder, a TiXL project's folder, or a .t3 file
    #[arg(required_unless_present = "attach")]
    project: Option<String>,
    /// A .mp4, .webm, .mov or .gif file, a .png name to number, or a folder for PNG frames
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The length of the whole [default: up to the last keyframe or clip, else 4]
    #[arg(long, value_name = "SECONDS", value_parser = finite)]
    duration: Option<f64>,
    /// The time of frame 0
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = finite)]
    start: f64,
    /// Frames a second [default: 60, for GIF 50]
    #[arg(long, value_parser = finite)]
    fps: Option<f64>,
    /// Only these frames of the whole, counted from 0, both ends included
    #[arg(long, value_name = "A..B", value_parser = frames)]
    frames: Option<(u64, u64)>,
    /// The picture's size [default: 1280x720, or a texture's own]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Give an input another value, in place of its keyframes or wire; may be repeated
    #[arg(long = "set", value_name = "OPERATOR.INPUT=VALUE", value_parser = setting, conflicts_with = "attach")]
    settings: Vec<(Slot, String)>,
    /// The operator to export [default: the project's output, else the one picture that feeds nothing]
    #[arg(long, value_name = "OPERATOR")]
    op: Option<String>,
    /// Draw on transparency instead of black [default for .webm and .mov]
    #[arg(long)]
    transparent: bool,
    /// The folder that holds the projects
    #[arg(long, value_name = "DIR", conflicts_with = "attach")]
    projects: Option<PathBuf>,
    /// Use the running editor, with its unsaved edits, instead of a private one
    #[arg(long)]
    attach: bool,
}

fn setting(text: &str) -> Result<(Slot, String), &'static str> {
    let parts =
        text.split_once('=').and_then(|(slot, value)| Some((slot.parse().ok()?, value.into())));
    parts.ok_or("expected OPERATOR.INPUT=VALUE")
}

fn frames(text: &str) -> Result<(u64, u64), &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = first.parse().ok().zip(last.parse().ok());
    range
        .filter(|(first, last)| first <= last)
        .ok_or("expected a first and a last frame, such as 0..59")
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X']).and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    sides.ok_or("expected a width and a height, such as 1920x1080")
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let export = |session: &mut Session| {
            self.export(session, context).inspect_err(|error| {
                if !error.downcast_ref().is_some_and(Error::is_unreachable) {
                    eprint!("{}", view::compile_errors(session));
                }
            })
        };
        if self.attach {
            return context.with_session(export);
        }
        let launch = self.projects.iter().fold(Launch::new(), Launch::projects);
        let editor = launch.start()?;
        let private = Context { port: editor.port(), ..context.clone() };
        private.with_session(export)
    }

    fn export(&self, session: &mut Session, context: &Context) -> Result<()> {
        self.open(session)?;
        let graph = session.call(&GetGraphState::default())?;
        session.set_values_as_text(true);
        for (slot, value) in &self.settings {
            let slot =
                Slot { operator: operator(session, &graph, &slot.operator)?, ..slot.clone() };
            for request in slot.clearing(session)?.into_iter().chain([slot.setting(&json!(value))])
            {
                session.send(request)?;
            }
        }

        let is_folder = self.output.extension().is_none() || self.output.is_dir();
        let path = if is_folder { self.output.join("frame.png") } else { self.output.clone() };
        let mut request = StartRender {
            path: std::path::absolute(path)?.display().to_string(),
            duration_secs: self.duration,
            start_secs: Some(self.start),
            fps: self.fps,
            child_id: self.op.as_deref().map(|name| operator(session, &graph, name)).transpose()?,
            width: self.size.map(|size| size.0),
            height: self.size.map(|size| size.1),
            first_frame: self.frames.map(|frames| frames.0),
            last_frame: self.frames.map(|frames| frames.1),
            transparent: self.transparent.then_some(true),
            ..Default::default()
        };
        if self.duration.is_none() && self.frames.is_none() {
            request.duration_secs = Some(duration::until_last_event(session, self.start)?);
        }
        if request.child_id.is_none() && !self.attach && !has_wired_output(&graph) {
            request.child_id = Some(only_picture(session, &graph)?);
        }

        let (interrupt, interrupted) = mpsc::channel();
        ctrlc::set_handler(move || _ = interrupt.send(()))?;
        let started = session.call(&request)?;
        let status = follow(session, started.frame_count, &interrupted)?;
        view::findings(session, &status.warnings)
            .iter()
            .for_each(|line| eprintln!("warning: {line}"));
        if status.state != "Done" {
            bail!("{}", status.message);
        }
        let result = json!({"path": started.path, "frameCount": status.frame_count, "warnings": status.warnings});
        context.report(&result, |_| Ok(status.message.clone()))
    }

    /// Opens the project unless it is open, as opening resets the view of whoever is watching.
    fn open(&self, session: &mut Session) -> Result<()> {
        let Some(name) = &self.project else { return Ok(()) };
        let open = session.call(&GetContext {})?.project;
        if !open.is_some_and(|project| project.name.eq_ignore_ascii_case(name)) {
            session.call(&OpenProject { name: Some(name.clone()), ..Default::default() })?;
        }
        if let Some(project) =
            session.call(&GetContext {})?.project.filter(|project| project.ignored_edits > 0)
        {
            let edits = view::count(project.ignored_edits, "unsaved edit");
            eprintln!(
                "note: {} has {edits}, not used here; save first, or use --attach",
                project.name
            );
        }
        Ok(())
    }
}

/// What the editor knows an operator by: `name` if that is an id or a custom name, else the id of the only one of that kind.
fn operator(session: &mut Session, graph: &GraphState, name: &str) -> Result<String, Error> {
    match session.call(&GetGraphState { child_ids: Some(vec![name.into()]), ..Default::default() })
    {
        Err(Error::Protocol(error)) if error.code == ErrorCode::NotFound => {}
        other => return other.map(|_| name.to_owned()),
    }
    let of_kind = graph.children.iter().filter(|it| it.symbol_name.eq_ignore_ascii_case(name));
    let project = &graph.symbol_name;
    Err(Error::from(match of_kind.collect::<Vec<_>>()[..] {
        [only] => return Ok(only.child_id.to_string()),
        [] => {
            let names = graph.children.iter().filter_map(|child| child.name.as_deref());
            let kinds = graph.children.iter().map(|child| &*child.symbol_name);
            let hint = protocol::hint(name, names.chain(kinds).collect::<BTreeSet<_>>());
            protocol::Error::not_found(format!("{project} has no operator '{name}'{hint}"))
        }
        ref several => {
            let labels = view::Labels::of(graph);
            let handles: Vec<_> =
                several.iter().take(20).map(|it| labels.handle(it.child_id)).collect();
            let detail =
                format!("{project} has more than one {name}; name one: {}", handles.join(", "));
            protocol::Error::new(ErrorCode::Ambiguous, detail)
        }
    }))
}

fn has_wired_output(graph: &GraphState) -> bool {
    graph
        .connections
        .iter()
        .chain(&graph.missing_connections)
        .any(|wire| wire.target_parent_or_child_id.is_nil())
}

/// The one operator that draws and feeds nothing.
fn only_picture(session: &mut Session, graph: &GraphState) -> Result<String> {
    let feeders = feeders(session, graph)?;
    let mut ends = Vec::new();
    for child in graph.children.iter().filter(|child| !feeders.contains(&child.child_id)) {
        let symbol = session.call(&GetSymbol {
            symbol_id: Some(child.symbol_id.to_string()),
            ..Default::default()
        })?;
        if symbol.outputs.iter().any(|output| matches!(&*output.r#type, "Command" | "Texture")) {
            ends.push(child.child_id);
        }
    }
    let labels = view::Labels::of(graph);
    match ends[..] {
        [only] => Ok(only.to_string()),
        [] => bail!("{} has nothing to show", graph.symbol_name),
        _ => {
            let titles =
                ends.iter().take(20).map(|id| labels.title(*id)).collect::<Vec<_>>().join(", ");
            Err(Usage(format!(
                "the project's output is not wired; choose an operator with --op, or for good with `tixlctl set-output`: {titles}"
            ))
            .into())
        }
    }
}

/// The operators that feed another. One that does not compile is a placeholder, and what feeds it is not the picture.
fn feeders(session: &mut Session, graph: &GraphState) -> Result<HashSet<Uuid>> {
    let failures = session.call(&GetShaderErrors::default())?.failures;
    let kinds: HashSet<_> = failures.iter().filter_map(|failure| failure.owner_id).collect();
    let mut broken = graph.missing_children.iter().filter(|it| kinds.contains(&it.symbol_id));
    let ids: HashSet<_> = broken.clone().map(|child| child.child_id).collect();
    let cut = graph.missing_connections.iter().filter(|wire| {
        ids.contains(&wire.source_parent_or_child_id)
            || ids.contains(&wire.target_parent_or_child_id)
    });
    let feeders: HashSet<_> =
        graph.connections.iter().chain(cut).map(|wire| wire.source_parent_or_child_id).collect();
    match broken.find(|child| !feeders.contains(&child.child_id)) {
        Some(child) => bail!("{} does not compile, and may be the picture", child.display_name),
        None => Ok(feeders),
    }
}

/// Shows progress until the export ends. Ctrl-C cancels it.
fn follow(
    session: &mut Session,
    frames: u64,
    interrupted: &mpsc::Receiver<()>,
) -> Result<RenderStatus> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} frames  {eta} left")?;
    let progress = ProgressBar::new(frames).with_style(style);
    loop {
        if interrupted.recv_timeout(POLL_INTERVAL).is_ok() {
            // A private editor gets the terminal's signal too, and cancels as it ends.
            _ = session.call(&CancelRender {});
            bail!("the export was cancelled");
        }
        let status = session.call(&GetRenderStatus {})?;
        progress.set_position(status.frame_index);
        if !status.is_exporting {
            progress.finish_and_clear();
            return Ok(status);
        }
    }
}
