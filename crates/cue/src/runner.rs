//! Gives each cue an editor, and plays several at a time.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tiller_client::{Client, Editor, Error, Launch};

use crate::interrupt::lock;
use crate::play::Player;
use crate::sandbox::Sandbox;
use crate::{Cue, CueOutcome, Failure, Interrupt, Job, Location, Verdict};

/// How long a crashed editor may take to finish exiting, on a busy machine too.
const EXIT_WAIT: Duration = Duration::from_secs(10);
const LAST_WORDS_LINES: usize = 15;

/// The editor that cues are played on.
#[derive(Clone, Debug)]
pub enum Target {
    /// A fresh headless editor for each cue, on copies of the projects in `projects`. Without that folder, the
    /// `projects` folder beside the cue is used if there is one, and otherwise the user's own.
    Private { launch: Launch, projects: Option<PathBuf> },
    /// The editor that runs on this port. Cues take turns on it.
    Attached(u16),
}

/// Plays cues.
#[derive(Debug)]
pub struct Runner {
    pub target: Target,
    /// How many cues play at a time.
    pub jobs: usize,
    /// The time that a cue may take, unless it sets its own.
    pub timeout: Duration,
    /// Whether missing and differing baselines are written instead of failing.
    pub update: bool,
    pub interrupt: Arc<Interrupt>,
}

impl Runner {
    /// A runner with a job for each core and a minute for each cue.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            timeout: Duration::from_secs(60),
            update: false,
            interrupt: Arc::default(),
        }
    }

    /// Plays the jobs, telling `finished` of each as it ends, and returns the outcomes in the jobs' order.
    /// An interrupt leaves out those that it cut short.
    pub fn run(&self, jobs: &[Job], finished: impl Fn(&CueOutcome) + Sync) -> Vec<CueOutcome> {
        let workers = if matches!(self.target, Target::Attached(_)) {
            1
        } else {
            self.jobs.min(jobs.len()).max(1)
        };
        let (next, outcomes) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let work = || {
            while !self.interrupt.is_raised() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(outcome) = jobs.get(index).map(|job| self.run_one(job)) else { break };
                if !self.interrupt.is_raised() {
                    finished(&outcome);
                    lock(&outcomes).push((index, outcome));
                }
            }
        };
        std::thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work))));
        let mut outcomes = std::mem::take(&mut *lock(&outcomes));
        outcomes.sort_by_key(|(index, _)| *index);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    pub(crate) fn run_one(&self, job: &Job) -> CueOutcome {
        match &job.cue {
            Ok(cue) => self.play(job, cue).unwrap_or_else(|error| {
                let outcome = CueOutcome::unplayed(&job.path, Location::whole(&job.path), &error);
                CueOutcome { no_editor: Some(error), ..outcome }
            }),
            Err(error) => CueOutcome::unplayed(&job.path, error.at.clone(), &error.message),
        }
    }

    fn play(&self, job: &Job, cue: &Cue) -> Result<CueOutcome, Error> {
        let started = Instant::now();
        let mut sandbox = Sandbox::new(self.originals(cue))
            .map_err(|cause| Error::Io { action: "make a temporary folder".into(), cause })?;
        let steps = match &self.target {
            Target::Attached(port) => {
                Player::new(self, job, Client::connect(*port)?, &mut sandbox).play(cue)
            }
            Target::Private { launch, .. } => {
                // Away from the caller's folder, no name that the editor takes for a relative path reaches an original.
                let launch =
                    launch.clone().projects(sandbox.projects()).current_dir(sandbox.scratch());
                let editor = self.interrupt.guard(launch.start()?);
                let client = lock(&editor).connect()?;
                let mut steps = Player::new(self, job, client, &mut sandbox).play(cue);
                let mut editor = lock(&editor);
                if let Some(Verdict::Failed(failure)) =
                    steps.last_mut().map(|step| &mut step.verdict)
                {
                    explain_crash(failure, &mut editor);
                }
                // Nothing in it is worth an orderly shutdown.
                editor.kill();
                steps
            }
        };
        Ok(CueOutcome {
            path: job.path.clone(),
            steps,
            duration: started.elapsed(),
            no_editor: None,
        })
    }

    fn originals(&self, cue: &Cue) -> Option<PathBuf> {
        let Target::Private { projects, .. } = &self.target else { return None };
        let beside = || Some(cue.path.with_file_name("projects")).filter(|folder| folder.is_dir());
        projects.clone().or_else(beside).or_else(tiller_protocol::default_projects)
    }
}

fn explain_crash(failure: &mut Failure, editor: &mut Editor) {
    let Some(status) = failure.is_cut_off.then(|| editor.wait(EXIT_WAIT)).flatten() else { return };
    let output = editor.stderr();
    let last_words: Vec<_> =
        output.lines().skip(output.lines().count().saturating_sub(LAST_WORDS_LINES)).collect();
    failure.summary = format!("the editor ended during this step ({status})");
    failure.mismatch =
        Some(("a reply".into(), format!("none; it printed:\n{}", last_words.join("\n"))));
}
