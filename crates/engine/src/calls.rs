//! Running a request, whether it comes from a connection or from within the program.

use std::task::{Poll, ready};

use tiller_bridge::Host;
use tiller_protocol::{
    AgentState, Counters, Error, GetContext, Kind, Method, Ping, RawJson, Request, SetAgentState,
};

use crate::{Answer, Engine, Result};

impl Engine {
    /// Runs a method as a client would, but without lighting the agent's light, and waits for its result.
    /// Nothing else runs meanwhile, so use [`start`](Self::start) or [`send`](Self::send) for a slow one.
    pub fn call<M: Method<Reply: 'static>>(&mut self, params: &M) -> Result<M::Reply> {
        let answer = self.start(params)?;
        self.block_on(answer)
    }

    /// Runs a method and leaves it to finish by itself. A failure goes to the log.
    pub fn send<M: Method<Reply: 'static>>(&mut self, params: &M) {
        let answer = self.start(params);
        self.detach(answer);
    }

    /// Starts a method. If it answers later, poll the task in each turn of the loop until it is ready.
    pub fn start<M: Method<Reply: 'static>>(&mut self, params: &M) -> Result<Answer<M::Reply>> {
        let line = RawJson::request(params)?;
        let was_client = std::mem::replace(&mut self.edits.is_by_client, false);
        let answer = self.router.clone().call(self, &Request::parse(line.as_str().as_bytes())?);
        self.edits.is_by_client = was_client;
        let finish = move |engine: &mut Self, reply: RawJson| {
            engine.succeeded(M::KIND, &Request::parse(line.as_str().as_bytes())?, &reply);
            reply.parse().map_err(|error| Error::internal(error.to_string()))
        };
        match answer? {
            Answer::Now(reply) => finish(self, reply).map(Answer::Now),
            Answer::Later(mut task) => Ok(Answer::later(move |engine| {
                let reply = ready!(task(engine))?;
                Poll::Ready(finish(engine, reply))
            })),
        }
    }

    /// Lets the loop finish work that nobody waits for. A failure goes to the log.
    pub(crate) fn detach<T: 'static>(&mut self, answer: Result<Answer<T>>) {
        let report = |outcome: Result<T>| {
            outcome.map(drop).inspect_err(|error| tracing::warn!("{}", error.detail))
        };
        match answer {
            Ok(Answer::Later(mut task)) => {
                self.detached.push(Box::new(move |engine| task(engine).map(report)))
            }
            Ok(Answer::Now(_)) => {}
            Err(error) => _ = report(Err(error)),
        }
    }

    fn resume_work(&mut self) {
        if self.activity.state == AgentState::Ready {
            (self.activity.state, self.activity.has_resumed) = (AgentState::Busy, true);
            self.revision += 1;
        }
    }

    /// The one place that sees every successful outermost call, from any origin.
    fn succeeded(&mut self, kind: Kind, request: &Request<'_>, reply: &RawJson) {
        if kind != Kind::Read {
            self.revision += 1;
            crate::recorder::record(self, request, reply);
        }
    }
}

impl Host for Engine {
    fn counters(&self) -> Counters {
        self.counters
    }

    fn before_request(&mut self, request: &Request<'_>) {
        self.edits.is_by_client = true;
        // `getContext` reports the light as it found it, and turns it afterwards.
        if !matches!(request.method(), Ok(Ping::NAME | SetAgentState::NAME | GetContext::NAME)) {
            self.resume_work();
        }
    }

    fn after_request(&mut self, request: &Request<'_>, outcome: &Result<RawJson>) {
        let Ok(&method) = request.method().and_then(|name| self.router.method(name)) else {
            return;
        };
        if method.name == GetContext::NAME {
            self.resume_work();
        }
        self.activity
            .note_call(method.name, outcome.as_ref().err().map(|error| error.code.clone()));
        if let Ok(reply) = outcome {
            self.succeeded(method.kind, request, reply);
        }
    }

    fn after_panic(&mut self) {
        self.roll_back_group();
        // Unwinding rolled the transaction back, but an evaluation may have stopped halfway.
        if let Some(session) = &mut self.session {
            session.document_mut().take_touched();
            session.evaluator.clear();
        }
    }
}
