//! One client: its requests run and answer in order.

use std::io::{ErrorKind, Read, Write};
use std::task::Poll;
use std::time::{Duration, Instant};

use mio::event::Event;
use mio::net::TcpStream;
use tiller_protocol::{Error, ErrorCode, RawJson, Request, write_response};

use crate::host::guard;
use crate::inbox::{Inbox, KEPT_CAPACITY, Next};
use crate::{Answer, Host, Limits, Router, Task};

/// How long one connection may keep the others waiting, give or take one request.
const SLICE: Duration = Duration::from_millis(1);

/// What serving needs, apart from the connection.
pub(crate) struct Service<'a, H> {
    pub host: &'a mut H,
    pub router: &'a Router<H>,
    pub limits: &'a Limits,
    pub read_buffer: &'a mut [u8],
}

/// Why a connection stopped being served.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum State {
    /// It has more to do at once.
    Busy,
    /// It waits for its task.
    Deferred,
    /// It waits for its socket.
    Idle,
    Closed,
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Drained,
    Readable,
    /// Readable up to an end that no further event will announce.
    Ending,
    Ended,
}

pub(crate) struct Connection<H> {
    pub state: State,
    stream: TcpStream,
    input: Input,
    inbox: Inbox,
    outbox: Vec<u8>,
    sent: usize,
    /// The task of the request that is being answered, and that request's line.
    pending: Option<(Task<H, RawJson>, Vec<u8>)>,
}

impl<H: Host> Connection<H> {
    pub fn new(stream: TcpStream) -> Self {
        let (inbox, outbox) = Default::default();
        Self {
            state: State::Busy,
            stream,
            input: Input::Readable,
            inbox,
            outbox,
            sent: 0,
            pending: None,
        }
    }

    pub fn notify(&mut self, event: &Event) {
        if self.input != Input::Ended && (event.is_read_closed() || event.is_error()) {
            self.input = Input::Ending;
        } else if self.input == Input::Drained && event.is_readable() {
            self.input = Input::Readable;
        }
        if self.state == State::Idle {
            self.state = State::Busy;
        }
    }

    /// The bytes of requests and replies that are held for it.
    pub fn held(&self) -> usize {
        self.inbox.held() + self.outbox.len()
    }

    /// Serves for one slice and sends the replies. Returns whether there were any.
    pub fn serve(&mut self, service: &mut Service<'_, H>) -> bool {
        let before = self.outbox.len();
        self.state = self.answer_requests(service);
        let answered = self.outbox.len() > before;
        if answered {
            service.host.before_flush();
        }
        let was_full = self.is_full(service.limits);
        self.flush();
        if self.state == State::Idle {
            if was_full && !self.is_full(service.limits) {
                self.state = State::Busy;
            } else if self.input == Input::Ended && self.held() == 0 {
                self.state = State::Closed;
            }
        }
        answered
    }

    fn is_full(&self, limits: &Limits) -> bool {
        self.outbox.len() - self.sent > limits.unread_reply_bytes
    }

    fn answer_requests(&mut self, service: &mut Service<'_, H>) -> State {
        let deadline = Instant::now() + SLICE;
        if let Some((task, line)) = &mut self.pending {
            let Poll::Ready(outcome) = task(service.host) else { return State::Deferred };
            if let Ok(request) = Request::parse(line) {
                service.reply(&request, outcome, &mut self.outbox);
            }
            self.pending = None;
        }
        while !self.is_full(service.limits) {
            match self.inbox.next(service.limits.line_bytes) {
                Next::Line([]) => {}
                Next::Line(line) => {
                    if let Some(task) = service.start(line, &mut self.outbox) {
                        self.pending = Some((task, line.to_vec()));
                        return State::Deferred;
                    }
                }
                Next::TooLong => {
                    let detail = format!(
                        "The line is longer than the limit of {} bytes.",
                        service.limits.line_bytes
                    );
                    service.refuse(&Error::new(ErrorCode::ParseError, detail), &mut self.outbox);
                }
                Next::Foreign => {
                    tracing::warn!(
                        "Closed a connection that spoke HTTP or TLS. Send one JSON object per line."
                    );
                    return State::Closed;
                }
                Next::Incomplete if matches!(self.input, Input::Drained | Input::Ended) => break,
                Next::Incomplete => self.read(service.read_buffer),
            }
            if Instant::now() > deadline {
                return State::Busy;
            }
        }
        State::Idle
    }

    fn read(&mut self, buffer: &mut [u8]) {
        match self.stream.read(buffer) {
            Ok(count) if count > 0 => {
                self.inbox.push(&buffer[..count]);
                // With epoll and kqueue a short read drains the socket, which saves a call that would only say so.
                if cfg!(unix) && count < buffer.len() && self.input == Input::Readable {
                    self.input = Input::Drained;
                }
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.input = Input::Drained,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => {
                self.input = Input::Ended;
                // The last line needs no line break of its own.
                self.inbox.push(b"\n");
            }
        }
    }

    fn flush(&mut self) {
        while self.sent < self.outbox.len() {
            match self.stream.write(&self.outbox[self.sent..]) {
                Ok(count) if count > 0 => self.sent += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // The client is gone. What it sent still runs, as in TiXL.
                _ => self.sent = self.outbox.len(),
            }
        }
        // Moving the rest only once half is sent keeps a large reply linear.
        if self.sent * 2 >= self.outbox.len() {
            self.outbox.drain(..std::mem::take(&mut self.sent));
            self.outbox.shrink_to(KEPT_CAPACITY);
        }
    }
}

impl<H: Host> Service<'_, H> {
    /// Answers a line, or returns the task that will.
    fn start(&mut self, line: &[u8], out: &mut Vec<u8>) -> Option<Task<H, RawJson>> {
        let request = Request::parse(line).inspect_err(|error| self.refuse(error, out)).ok()?;
        self.router.log().set_counters(self.host.counters());
        let answer = guard(self.host, |host| {
            host.before_request(&request);
            self.router.call(host, &request)
        });
        match answer {
            Ok(Answer::Later(task)) => return Some(task),
            Ok(Answer::Now(result)) => self.reply(&request, Ok(result), out),
            Err(error) => self.reply(&request, Err(error), out),
        }
        None
    }

    fn reply(&mut self, request: &Request<'_>, outcome: Result<RawJson, Error>, out: &mut Vec<u8>) {
        // The request has taken effect, so its outcome stands even if the hook panics. `guard` logs that.
        let _ = guard(self.host, |host| {
            host.after_request(request, &outcome);
            Ok(())
        });
        write_response(out, outcome.as_ref(), request.id(), self.host.counters());
    }

    fn refuse(&self, error: &Error, out: &mut Vec<u8>) {
        write_response::<()>(out, Err(error), "null", self.host.counters());
    }
}
