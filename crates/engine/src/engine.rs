//! The editor's state.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Waker;
use std::time::Instant;

use glam::UVec2;
use tiller_bridge::{Log, Router, Task, guard};
use tiller_eval::Library;
use tiller_protocol::Counters;
use tiller_render::{DrawStats, LazyGpu};

use crate::edit::Edits;
use crate::error::no_project;
use crate::export::Export;
use crate::pacing::Pacing;
use crate::projects::Shelf;
use crate::recorder::Recorder;
use crate::{Activity, Clock, Frontend, Options, Remote, Result, Session};

/// Everything that the editor knows. Read it directly; change it with [`call`](Self::call).
pub struct Engine {
    pub(crate) options: Options,
    pub(crate) router: Router<Self>,
    pub(crate) remote: Remote,
    pub(crate) waker: Waker,
    pub(crate) gpu: LazyGpu,
    pub(crate) pacing: Pacing,
    pub(crate) shelf: Shelf,
    pub(crate) session: Option<Session>,
    pub(crate) clock: Clock,
    pub(crate) output_size: UVec2,
    pub(crate) edits: Edits,
    pub(crate) activity: Activity,
    pub(crate) counters: Counters,
    /// Moves when the set of loaded symbols changes.
    pub(crate) symbol_version: u64,
    pub(crate) export: Option<Export>,
    pub(crate) recorder: Option<Recorder>,
    pub(crate) frontend: Option<Rc<RefCell<dyn Frontend>>>,
    /// Tasks that no connection waits for.
    pub(crate) detached: Vec<Task<Self, ()>>,
    /// What the last picture drew.
    pub(crate) draw_stats: DrawStats,
    /// Whether a frame was pumped since then. Drawing it can wait until somebody asks what it cost.
    pub(crate) has_undrawn_frame: bool,
    pub(crate) revision: u64,
}

impl Engine {
    pub(crate) fn new(options: Options, router: Router<Self>, remote: Remote) -> Self {
        Self {
            gpu: LazyGpu::start(),
            pacing: Pacing::default(),
            shelf: Shelf::new(&options),
            session: None,
            clock: Clock::default(),
            output_size: options.output_size,
            edits: Edits::default(),
            activity: Activity::default(),
            counters: Counters::default(),
            symbol_version: 0,
            export: None,
            recorder: None,
            frontend: None,
            detached: Vec::new(),
            draw_stats: DrawStats::default(),
            has_undrawn_frame: false,
            revision: 0,
            waker: remote.waker(),
            options,
            router,
            remote,
        }
    }

    /// The open project, or `NO_COMPOSITION`.
    pub fn session(&self) -> Result<&Session> {
        self.session.as_ref().ok_or_else(no_project)
    }

    pub(crate) fn session_mut(&mut self) -> Result<&mut Session> {
        self.session.as_mut().ok_or_else(no_project)
    }

    /// The operators made of code: the built-in ones and the open project's.
    pub fn library(&self) -> &Library {
        self.session.as_ref().map_or(&self.options.library, |session| &session.library)
    }

    /// How the editor was started.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The playback clock.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The size of the output picture.
    pub fn output_size(&self) -> UVec2 {
        self.output_size
    }

    /// The agent's light, and what clients did lately.
    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    /// The log ring.
    pub fn log(&self) -> &Log {
        self.router.log()
    }

    /// The graphics device. It is replaced when it is lost, so do not keep it.
    pub fn gpu(&self) -> &LazyGpu {
        &self.gpu
    }

    /// The counters that every reply carries.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// A number that grows with every change to the graphs or the operators' slots, even within a batch.
    pub fn graph_version(&self) -> u64 {
        self.edits.changes + self.symbol_version
    }

    /// A handle that wakes or ends the loop from any thread.
    pub fn remote(&self) -> Remote {
        self.remote.clone()
    }

    /// Makes the loop take a turn.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// A number that changes with anything that a window shows, apart from the log. Reads leave it alone.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Does all that no request asks for, and returns when there will be more of it.
    pub(crate) fn between_requests(&mut self) -> Option<Instant> {
        // Each part has a guard of its own, so that one that keeps panicking does not starve the others.
        let mut run = |part: fn(&mut Self) -> Option<Instant>| {
            guard(self, |engine| Ok(part(engine))).ok().flatten()
        };
        run(|engine| {
            engine.follow_files();
            let mut tasks = std::mem::take(&mut engine.detached);
            tasks.retain_mut(|task| task(engine).is_pending());
            engine.detached.append(&mut tasks);
            None
        });
        let next_frame = run(Self::follow_wall_clock);
        let next_paint = run(Self::frontend_turn);
        // The frontend may have started playback.
        let next_frame = next_frame.or_else(|| run(Self::follow_wall_clock));

        next_frame.into_iter().chain(next_paint).min()
    }

    /// Opens a new device if the driver dropped the old one. Results and state are made again on it.
    pub(crate) fn recover_device(&mut self) {
        if !self.gpu.is_lost() {
            return;
        }
        tracing::warn!("The graphics device was lost. A new one takes its place.");
        self.gpu = LazyGpu::start();
        if let Some(session) = &mut self.session {
            session.evaluator =
                crate::session::evaluator(session.project.assets(), &self.gpu, self.waker.clone());
        }
        self.clock.forget_state();
        self.revision += 1;
    }

    pub(crate) fn close(&mut self) {
        if self.recorder.is_some() {
            self.send(&tiller_protocol::StopRecording {});
        }
        if let Some(export) = self.export.take() {
            export.stop();
        }
    }
}
