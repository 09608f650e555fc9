//! Exporting video and image sequences, from a copy of the project and on threads of their own.

mod ffmpeg;
mod job;
mod plan;
mod sink;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::task::Poll;
use std::thread;

use glam::Vec4;
use tiller_eval::{Data, Target};
use tiller_protocol::{
    CancelRender, CancelledRender, Error, ErrorCode, GetRenderStatus, RenderStatus, StartRender,
    StartedRender,
};
use tiller_render::Capture;

use crate::look::resized;
use crate::task::park_until;
use crate::{Answer, Engine, Result};
use job::{Job, Progress};
use plan::{Format, Plan, bad_path};
use sink::Sink;

/// The export that is running, or the last one.
#[derive(Clone)]
pub(crate) struct Export(Arc<Shared>);

struct Shared {
    plan: Plan,
    progress: Progress,
    /// Its last state, with the message.
    outcome: OnceLock<(&'static str, String)>,
}

impl Export {
    fn is_running(&self) -> bool {
        self.0.outcome.get().is_none()
    }

    /// Asks it to stop, and is ready when it has cleaned up.
    fn cancel(&self) -> Poll<String> {
        self.0.progress.is_cancelled.store(true, Ordering::Relaxed);
        self.0.outcome.get().map_or(Poll::Pending, |outcome| Poll::Ready(outcome.1.clone()))
    }

    pub fn stop(self) {
        park_until(|| self.cancel());
    }
}

impl Shared {
    /// The file, or the first of a sequence.
    fn path(&self) -> String {
        let plan = &self.plan;
        let is_sequence = plan.format == Format::Png;
        if is_sequence { plan.frame_path(*plan.frames.start()) } else { plan.path.clone() }
            .display()
            .to_string()
    }

    fn conclude(&self, result: std::io::Result<()>) {
        let frames = match self.plan.frame_count() {
            1 => "1 frame".to_owned(),
            count => format!("{count} frames"),
        };
        let (state, message) = match result {
            Ok(()) if self.plan.format == Format::Png => {
                ("Done", format!("Wrote {frames}, from {} on.", self.path()))
            }
            Ok(()) => ("Done", format!("Wrote {frames} to {}.", self.path())),
            Err(_) if self.progress.is_cancelled.load(Ordering::Relaxed) => {
                ("Cancelled", "The export was cancelled.".into())
            }
            Err(error) => {
                ("Failed", format!("The export to {} failed: {error}", self.plan.path.display()))
            }
        };
        if state == "Failed" {
            tracing::error!("{message}")
        } else {
            tracing::info!("{message}")
        }
        self.outcome.get_or_init(|| (state, message));
    }
}

fn not_ready(detail: impl Into<String>) -> Error {
    Error::new(ErrorCode::RenderNotReady, detail)
}

pub(crate) fn start_render(
    engine: &mut Engine,
    request: StartRender,
) -> Result<Answer<StartedRender>> {
    let operator = (request.instance_path.as_deref(), request.child_id.as_deref());
    let look = engine.requested_look(operator, [request.width, request.height], None);
    let mut look = look.map_err(|error| {
        if error.code == ErrorCode::NoOutput { not_ready(error.detail) } else { error }
    })?;
    let (target, resolution, sides) = (look.target.clone(), look.capture.size, look.sides);
    // A texture has a size of its own, which only evaluating tells.
    engine.after(
        move |engine| engine.evaluate(&mut look),
        move |engine, data| {
            let size = if let Data::Texture(texture) = data {
                resized(texture.size(), sides)
            } else {
                resolution
            };
            let plan = Plan::new(&request, size)?;
            let background = if plan.is_transparent { Vec4::ZERO } else { Vec4::W };
            start(engine, plan, target, Capture { background, ..Capture::new(resolution) })
                .map(Answer::Now)
        },
    )
}

fn start(
    engine: &mut Engine,
    plan: Plan,
    target: Target,
    capture: Capture,
) -> Result<StartedRender> {
    if engine.export.as_ref().is_some_and(Export::is_running) {
        return Err(not_ready("An export is running. Wait for it, or call 'cancelRender'."));
    }
    let (evaluator, world) = engine.session_mut()?.evaluation();
    let end = world.document.secs_to_bars(plan.seconds_of(*plan.frames.end()));
    evaluator
        .frames_to(world, target.root, end)
        .map_err(|error| Error::new(ErrorCode::BadDuration, error.to_string()))?;
    let sink = Sink::open(&plan).map_err(|error| match error.kind() {
        std::io::ErrorKind::Unsupported => not_ready(error.to_string()),
        _ => bad_path(format!("Cannot write {}: {error}.", plan.path.display())),
    })?;
    let export =
        Export(Arc::new(Shared { plan, progress: Progress::default(), outcome: OnceLock::new() }));
    let (shared, snapshot, waker) = (Arc::clone(&export.0), engine.snapshot()?, engine.waker());
    let work = move || {
        let job = Job {
            project: snapshot.open(),
            plan: &shared.plan,
            target,
            capture,
            progress: &shared.progress,
        };
        let result = catch_unwind(AssertUnwindSafe(|| job.run(sink)));
        shared.conclude(
            result.unwrap_or_else(|_| Err(std::io::Error::other("the renderer panicked"))),
        );
        waker.wake();
    };
    thread::Builder::new()
        .name("export".into())
        .spawn(work)
        .map_err(|error| not_ready(error.to_string()))?;
    let started = StartedRender { path: export.0.path(), frame_count: export.0.plan.frame_count() };
    engine.export = Some(export);
    Ok(started)
}

pub(crate) fn get_render_status(engine: &mut Engine, _: GetRenderStatus) -> Result<RenderStatus> {
    let Some(Export(shared)) = &engine.export else {
        return Ok(RenderStatus { state: "Idle".into(), ..RenderStatus::default() });
    };
    let outcome = shared.outcome.get();
    let (frame_index, frame_count) =
        (shared.progress.frames_done.load(Ordering::Relaxed), shared.plan.frame_count());
    Ok(RenderStatus {
        state: outcome.map_or("Exporting", |outcome| outcome.0).into(),
        is_exporting: outcome.is_none(),
        progress: frame_index as f64 / frame_count as f64,
        frame_index,
        frame_count,
        message: outcome.map_or_default(|outcome| outcome.1.clone()),
        warnings: shared.progress.warnings.lock().map_or_default(|warnings| warnings.clone()),
    })
}

pub(crate) fn cancel_render(
    engine: &mut Engine,
    _: CancelRender,
) -> Result<Answer<CancelledRender>> {
    let Some(export) = engine.export.clone().filter(Export::is_running) else {
        return Ok(Answer::Now(CancelledRender { message: "No export is running.".into() }));
    };
    Answer::poll(engine, move |_| export.cancel().map(|message| Ok(CancelledRender { message })))
}
