//! Plays the steps of one cue on one editor.

mod baselines;
mod files;
mod graph;
mod link;
mod logs;
mod pictures;
mod requests;
mod snapshots;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;
use std::time::Instant;

pub(crate) use baselines::baseline_folder;
use serde_json::Value;
use tiller_client::Client;

use self::link::Link;
use self::logs::Log;
use self::snapshots::Snapshot;
use crate::check::Namer;
use crate::language::{Action, Defaults, Kind, Step, Variables};
use crate::picture::Tolerance;
use crate::sandbox::Sandbox;
use crate::{Cue, Failure, Job, Location, Runner, StepOutcome, Verdict, clipped};

/// How much of a step's text and of its reply the reports keep.
const KEPT_BYTES: usize = 4000;
const MAX_STEPS: usize = 1_000_000;

pub(crate) struct Player<'a> {
    runner: &'a Runner,
    job: &'a Job,
    sandbox: &'a mut Sandbox,
    link: Link,
    log: Log,
    namer: Namer,
    variables: Variables,
    snapshots: HashMap<String, Snapshot>,
    /// The operators that the last `show` made.
    shown: Vec<Value>,
    /// The baselines that this cue has used, and the files that it has written.
    claimed: HashSet<PathBuf>,
    size: Option<[u32; 2]>,
    tolerance: Tolerance,
    baselines: PathBuf,
    /// The step being played.
    current: StepOutcome,
    done: Vec<StepOutcome>,
}

impl<'a> Player<'a> {
    pub fn new(runner: &'a Runner, job: &'a Job, client: Client, sandbox: &'a mut Sandbox) -> Self {
        let mut variables = Variables::default();
        variables.bind(Some("tmp"), sandbox.scratch().to_string_lossy().into());
        variables.bind(Some("run"), sandbox.id().into());
        let whole = Location::whole(&job.path);
        Self {
            runner,
            job,
            sandbox,
            link: Link::new(client, runner.timeout),
            log: Log::default(),
            namer: Namer::new(&job.path),
            variables,
            snapshots: HashMap::new(),
            shown: Vec::new(),
            claimed: HashSet::new(),
            size: None,
            tolerance: Tolerance::default(),
            baselines: job.path.with_file_name(baseline_folder(&job.path)),
            current: StepOutcome::new(whole),
            done: Vec::new(),
        }
    }

    pub fn play(mut self, cue: &Cue) -> Vec<StepOutcome> {
        if let Err(failure) = self.log.skip_to_now(&mut self.link) {
            return vec![StepOutcome { verdict: Verdict::Failed(failure), ..self.current }];
        }
        let _stopped_early = self.steps(&cue.steps);
        self.done
    }

    fn steps(&mut self, steps: &[Step]) -> ControlFlow<()> {
        steps.iter().try_for_each(|step| match &step.kind {
            Kind::Include(body) => self.steps(body),
            Kind::Plain => self.step(step).map_continue(drop),
            Kind::Loop(body) => {
                let Some(Action::Loop { items, name }) = self.step(step)? else {
                    return Continue(());
                };
                items.into_iter().try_for_each(|item| {
                    self.variables.bind(name.as_deref(), item);
                    self.steps(body)
                })
            }
        })
    }

    /// Plays one step and hands back a loop's header. A failed check lets the cue go on; any other failure ends it.
    fn step(&mut self, step: &Step) -> ControlFlow<(), Option<Action>> {
        let started = Instant::now();
        let mut check = self.namer.name(step, &self.variables);
        // A request that the filter leaves out still runs, unjudged, since later steps may depend on it.
        let is_wanted = check.take_if(|check| !self.job.wants(check)).is_none();
        if !is_wanted && !step.fields.contains_key("method") {
            return Continue(None);
        }
        self.current = StepOutcome { check, ..StepOutcome::new(step.at.clone()) };
        let mut result = self.prepare(step).and_then(|action| self.act(action));
        if !is_wanted && result.as_ref().is_err_and(|failure| !failure.fatal) {
            result = Ok(None);
        }
        // An editor that dies after its reply is blamed on this step, unless the step asked for just that.
        let asked_to_end = step.fields.get("method").is_some_and(|method| method == "shutdown");
        if !asked_to_end && !result.as_ref().is_err_and(|failure| failure.fatal) {
            match self.log.read_new(&mut self.link) {
                Ok(lines) => self.current.logs.extend(lines),
                Err(failure) => result = Err(failure),
            }
        }
        let mut outcome = std::mem::replace(&mut self.current, StepOutcome::new(step.at.clone()));
        outcome.duration = started.elapsed();
        let flow = result.map_or_else(
            |failure| self.judge(&mut outcome, failure).map_continue(|()| None),
            Continue,
        );
        self.done.push(outcome);
        flow
    }

    fn judge(&self, outcome: &mut StepOutcome, failure: Failure) -> ControlFlow<()> {
        let check = outcome.check.as_ref().filter(|_| !failure.fatal);
        let is_ignored = check.is_some_and(|check| self.job.ignored.contains(&check.id));
        outcome.verdict =
            if is_ignored { Verdict::Ignored(failure) } else { Verdict::Failed(failure) };
        if check.is_some() { Continue(()) } else { Break(()) }
    }

    fn prepare(&mut self, step: &Step) -> Result<Action, Failure> {
        let folder = step.at.folder();
        self.variables.bind(Some("dir"), folder.to_string_lossy().into());
        self.link.set_folder(folder);
        let fields = self.variables.expand(&step.fields);
        let text = serde_json::to_string(fields.as_ref().unwrap_or(&step.fields));
        self.current.text = clipped(text.unwrap_or_default(), KEPT_BYTES);
        if self.runner.interrupt.is_raised() {
            return Err(Failure::fatal("interrupted"));
        }
        if self.done.len() >= MAX_STEPS {
            return Err(Failure::fatal(format!(
                "the cue has run {MAX_STEPS} steps, which is the limit"
            )));
        }
        Ok(Action::parse(fields?)?)
    }

    fn act(&mut self, action: Action) -> Result<Option<Action>, Failure> {
        match action {
            Action::Loop { .. } => return Ok(Some(action)),
            Action::Request(request) => self.request(request)?,
            Action::Show(tree) => self.show(&tree)?,
            Action::Add(tree) => self.add(&tree)?,
            Action::Let(values) => self.variables.extend(values),
            Action::Defaults(defaults) => self.set_defaults(defaults)?,
            Action::Write { path, content } => self.write(&path, &content)?,
            Action::Snapshot { name, capture } => self.snapshot(name, capture)?,
            Action::Logs { logs, since } => self.check_logs(&logs, since.as_deref())?,
            Action::Metrics { expect, since } => self.check_metrics(&expect, since.as_deref())?,
            Action::Picture { facts, capture, tolerance } => {
                self.check_picture(&facts, capture, tolerance)?
            }
            Action::Baseline { name, capture, tolerance } => {
                self.check_baseline(&name, &capture, tolerance)?
            }
            Action::Motion { motion, capture, tolerance } => {
                self.check_motion(&motion, &capture, tolerance)?
            }
        }
        Ok(None)
    }

    fn set_defaults(
        &mut self,
        Defaults { size, tolerance, baselines, timeout }: Defaults,
    ) -> Result<(), Failure> {
        self.size = size.or(self.size);
        self.tolerance = tolerance.unwrap_or(self.tolerance);
        if let Some(folder) = baselines {
            self.baselines = self.current.at.file.with_file_name(folder);
        }
        timeout.map_or(Ok(()), |seconds| self.link.set_timeout(seconds))
    }

    fn keep_reply(&mut self, reply: &Value) {
        self.current.reply = Some(clipped(reply.to_string(), KEPT_BYTES));
    }
}
