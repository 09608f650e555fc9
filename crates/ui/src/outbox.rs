//! What the person asked for during a pass. Panels only read the engine; their requests run when the pass is over.

use std::task::Poll;

use tiller_engine::{Answer, Engine, Result};
use tiller_protocol::{Batch, Method, RawJson};

use crate::commands::Command;

type Job = Box<dyn FnOnce(&mut Engine) -> Result<Answer<()>>>;
type Task = Box<dyn FnMut(&mut Engine) -> Poll<Result<()>>>;

#[derive(Default)]
pub struct Outbox {
    jobs: Vec<Job>,
    /// Requests that answer later, such as opening a project or seeking.
    running: Vec<Task>,
    pub commands: Vec<Command>,
    /// Why requests failed, for the person to read.
    pub failures: Vec<String>,
}

/// Edits that stand or fall together.
#[derive(Default)]
pub struct Edits(Vec<Result<RawJson>>);

impl Edits {
    pub fn push<M: Method>(&mut self, params: &M) {
        self.0.push(RawJson::request(params));
    }
}

impl<M: Method> FromIterator<M> for Edits {
    fn from_iter<I: IntoIterator<Item = M>>(edits: I) -> Self {
        Self(edits.into_iter().map(|params| RawJson::request(&params)).collect())
    }
}

impl Outbox {
    /// Sends the request that a client would.
    pub fn call<M: Method<Reply: 'static> + 'static>(&mut self, params: M) {
        self.jobs.push(Box::new(move |engine| {
            Ok(match engine.start(&params)? {
                Answer::Now(_) => Answer::Now(()),
                Answer::Later(mut task) => Answer::later(move |engine| task(engine).map_ok(drop)),
            })
        }));
    }

    pub fn batch(&mut self, Edits(requests): Edits) {
        match requests.into_iter().collect::<Result<Vec<_>>>() {
            Ok(requests) if requests.is_empty() => {}
            Ok(requests) => self.call(Batch { requests, ..Batch::default() }),
            Err(error) => self.failures.push(error.detail),
        }
    }

    /// For requests that depend on each other's replies.
    pub fn run(&mut self, requests: impl FnOnce(&mut Engine) -> Result<()> + 'static) {
        self.jobs.push(Box::new(|engine| requests(engine).map(Answer::Now)));
    }

    pub fn command(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Runs what was queued. Returns whether there was anything.
    pub fn deliver(&mut self, engine: &mut Engine) -> bool {
        let any = !self.jobs.is_empty();
        for job in self.jobs.drain(..) {
            match job(engine) {
                Ok(Answer::Now(())) => {}
                Ok(Answer::Later(task)) => self.running.push(task),
                Err(error) => self.failures.push(error.detail),
            }
        }
        any
    }

    /// Moves slow requests on. Returns whether one ended.
    pub fn poll(&mut self, engine: &mut Engine) -> bool {
        let before = self.running.len();
        self.running.retain_mut(|task| {
            task(engine).map_err(|error| self.failures.push(error.detail)).is_pending()
        });
        self.running.len() < before
    }
}
