//! The export itself, as a pipeline: this thread evaluates and draws, a thread for each frame reads it back and
//! encodes it, and one more writes the frames in order.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread::{self, ScopedJoinHandle};

use tiller_eval::{Data, Moment, Seeker, Stage, Target, View};
use tiller_protocol::Finding;
use tiller_render::{Capture, Picture, Readback};

use super::plan::Plan;
use super::sink::{self, Prepared, Sink};
use crate::diagnose;
use crate::look::subject;
use crate::snapshot::Offline;

const MAX_FRAMES_IN_FLIGHT: usize = 8;

/// What the export's threads and the editor tell each other.
#[derive(Default)]
pub(super) struct Progress {
    pub frames_done: AtomicU64,
    pub is_cancelled: AtomicBool,
    pub warnings: Mutex<Vec<Finding>>,
}

impl Progress {
    fn check(&self) -> io::Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            Ok(())
        }
    }

    fn warn(&self, findings: Vec<Finding>) {
        let Ok(mut warnings) = self.warnings.lock() else { return };
        for finding in findings {
            if !warnings.iter().any(|old| {
                (old.child_id, &old.code, &old.input)
                    == (finding.child_id, &finding.code, &finding.input)
            }) {
                warnings.push(finding);
            }
        }
    }
}

pub(super) struct Job<'a> {
    pub project: Offline,
    pub plan: &'a Plan,
    pub target: Target,
    /// At the size that the graph is asked for. A texture may come at another.
    pub capture: Capture,
    pub progress: &'a Progress,
}

impl Job<'_> {
    pub fn run(mut self, mut sink: Sink) -> io::Result<()> {
        let (plan, progress) = (self.plan, self.progress);
        let in_flight =
            thread::available_parallelism().map_or(1, usize::from).min(MAX_FRAMES_IN_FLIGHT);
        thread::scope(|scope| {
            let (sender, receiver) =
                mpsc::sync_channel::<ScopedJoinHandle<io::Result<Prepared>>>(in_flight);
            let writer = scope.spawn(|| {
                receiver.into_iter().try_for_each(|frame| {
                    sink.append(joined(frame)?)?;
                    progress.frames_done.fetch_add(1, Ordering::Relaxed);
                    progress.check()
                })
            });
            let mut seeker = Seeker::default();
            let drawn = plan.frames.clone().try_for_each(|frame| {
                let readback = self.draw(&mut seeker, frame)?;
                let prepared = scope.spawn(move || {
                    sink::prepare(plan, frame, &readback.wait().map_err(io::Error::other)?)
                });
                sender.send(prepared).map_err(|_| io::Error::from(io::ErrorKind::BrokenPipe))
            });
            drop(sender);
            // When the writer gives up, its reason is the cause.
            joined(writer).and(drawn)
        })?;
        sink.finish()
    }

    fn draw(&mut self, seeker: &mut Seeker, frame: u64) -> io::Result<Readback<Picture>> {
        let moment = self.moment_of(seeker, frame)?;
        let view =
            View { moment: &moment, resolution: self.capture.size, draw: Default::default() };
        let data = self.project.pull(&self.target, &view);
        let gaps = diagnose::gaps(self.project.inspection(), &self.target);
        if !gaps.is_empty() {
            self.require_compiled()?;
        }
        if let (Data::None, Some(cause)) = (&data, gaps.first()) {
            return Err(io::Error::other(format!(
                "frame {frame} has no picture. {}",
                cause.message
            )));
        }
        self.progress.warn(gaps);
        let capture = Capture { size: self.plan.size, ..self.capture };
        self.project
            .gpu
            .get()
            .and_then(|gpu| capture.start(gpu, &subject(data)))
            .map_err(io::Error::other)
    }

    /// A picture made without such an operator, or with its earlier version, is not what the project's files say.
    fn require_compiled(&self) -> io::Result<()> {
        let broken = diagnose::uncompiled(self.project.inspection(), &self.target);
        let causes: Vec<_> = broken.into_iter().map(|finding| finding.message).collect();
        if causes.is_empty() { Ok(()) } else { Err(io::Error::other(causes.join("\n"))) }
    }

    fn moment_of(&mut self, seeker: &mut Seeker, frame: u64) -> io::Result<Moment> {
        let stage = Stage::showing(&self.target, self.capture.size);
        let bars = self.project.document.secs_to_bars(self.plan.seconds_of(frame));
        let moment = self.project.seek(seeker, &stage, bars, || self.progress.check().is_ok());
        moment.map_err(io::Error::other)?.ok_or(io::ErrorKind::Interrupted.into())
    }
}

fn joined<T>(thread: ScopedJoinHandle<io::Result<T>>) -> io::Result<T> {
    thread.join().unwrap_or_else(|_| Err(io::Error::other("an encoder panicked")))
}
