//! The listener, and the loop turn that serves all connections.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::task::{Wake, Waker};
use std::time::Duration;

use indexmap::IndexMap;
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use tiller_protocol::{Error, ErrorCode, write_response};

use crate::connection::{Connection, Service, State};
#[cfg(target_os = "linux")]
use crate::peer::check as check_user;
use crate::{Host, Limits, Router};

const WAKER: Token = Token(0);
const LISTENER: Token = Token(1);
/// Also bounds how far requests are read ahead of the one that is running.
const READ_BYTES: usize = 64 << 10;
/// So that a storm of connections cannot hold up the open ones.
const ACCEPTS_PER_TURN: usize = 16;

/// Serves the protocol for a [`Host`], on the host's own thread.
pub struct Bridge<H> {
    /// What clients may ask of it.
    pub limits: Limits,
    poll: Poll,
    events: Events,
    waker: Waker,
    listener: Option<TcpListener>,
    may_accept: bool,
    connections: IndexMap<Token, Connection<H>>,
    last_token: Token,
    router: Router<H>,
    read_buffer: Box<[u8]>,
}

struct PollWaker(mio::Waker);

impl Wake for PollWaker {
    fn wake(self: Arc<Self>) {
        // It fails only if the poll is gone, and then there is nothing to wake.
        let _ = self.0.wake();
    }
}

impl<H: Host> Bridge<H> {
    /// A bridge with no socket yet. Its turns already sleep and wake.
    pub fn new(router: Router<H>) -> io::Result<Self> {
        let poll = Poll::new()?;
        Ok(Self {
            limits: Limits::default(),
            waker: Arc::new(PollWaker(mio::Waker::new(poll.registry(), WAKER)?)).into(),
            poll,
            events: Events::with_capacity(256),
            listener: None,
            may_accept: false,
            connections: IndexMap::new(),
            last_token: LISTENER,
            router,
            read_buffer: vec![0; READ_BYTES].into(),
        })
    }

    /// Listens on 127.0.0.1 and returns the address. Port 0 picks a free one.
    pub fn listen(&mut self, port: u16) -> io::Result<SocketAddr> {
        let mut listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port).into())?;
        self.poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        self.listener.insert(listener).local_addr()
    }

    /// Ends the current or next turn's sleep, from any thread.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Polls the tasks, sleeps if there is nothing to do, then serves every connection for a short slice.
    ///
    /// The sleep ends with a request, the [waker](Self::waker) or `timeout`. A loop that paces itself passes zero.
    pub fn turn(&mut self, host: &mut H, timeout: Option<Duration>) -> io::Result<()> {
        self.router.log().set_counters(host.counters());
        let answered = self.serve(host, State::Deferred);
        let busy = answered
            || self.may_accept
            || self.connections.values().any(|c| c.state == State::Busy);
        match self.poll.poll(&mut self.events, if busy { Some(Duration::ZERO) } else { timeout }) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        for event in &self.events {
            self.may_accept |= event.token() == LISTENER;
            if let Some(connection) = self.connections.get_mut(&event.token()) {
                connection.notify(event);
            }
        }
        self.accept(host);
        self.serve(host, State::Busy);
        self.serve(host, State::Deferred);
        Ok(())
    }

    /// Serves the connections that are in `state`. Returns whether any got a reply.
    fn serve(&mut self, host: &mut H, state: State) -> bool {
        let service = &mut Service {
            host,
            router: &self.router,
            limits: &self.limits,
            read_buffer: &mut self.read_buffer,
        };
        let mut answered = false;
        for index in 0..self.connections.len() {
            let connection = &mut self.connections[index];
            if connection.state == state {
                answered |= connection.serve(service);
                if connection.held() > READ_BYTES {
                    shed(&mut self.connections, self.limits.total_bytes);
                }
            }
        }
        self.connections.retain(|_, connection| connection.state != State::Closed);
        answered
    }

    fn accept(&mut self, host: &H) {
        for _ in 0..ACCEPTS_PER_TURN {
            let Some(listener) = self.listener.as_ref().filter(|_| self.may_accept) else { return };
            match listener.accept() {
                Ok((stream, address)) => {
                    if let Err(error) = self.admit(stream, address, host) {
                        tracing::warn!("Refused a connection: {error}");
                    }
                }
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::Interrupted | ErrorKind::ConnectionAborted
                    ) => {}
                Err(error) => {
                    self.may_accept = false;
                    if error.kind() != ErrorKind::WouldBlock {
                        tracing::warn!("Cannot accept a connection: {error}");
                    }
                }
            }
        }
    }

    fn admit(&mut self, mut stream: TcpStream, address: SocketAddr, host: &H) -> io::Result<()> {
        let most = self.limits.connections;
        let verdict = if self.connections.len() < most {
            Ok(())
        } else {
            Err(Error::new(
                ErrorCode::LimitExceeded,
                format!("The limit of {most} connections is reached. Close one."),
            ))
        };
        if let Err(error) = verdict.and(check_user(address, stream.local_addr()?)) {
            let mut line = Vec::new();
            write_response::<()>(&mut line, Err(&error), "null", host.counters());
            // A courtesy: the refusal stands whether or not the client hears of it.
            let _ = stream.write_all(&line);
            return Err(io::Error::other(error.detail));
        }
        stream.set_nodelay(true)?;
        self.last_token.0 += 1;
        self.poll.registry().register(
            &mut stream,
            self.last_token,
            Interest::READABLE | Interest::WRITABLE,
        )?;
        self.connections.insert(self.last_token, Connection::new(stream));
        Ok(())
    }
}

#[cfg(not(target_os = "linux"))]
fn check_user(_client: SocketAddr, _server: SocketAddr) -> Result<(), Error> {
    Ok(())
}

/// Closes the connection that holds the most, if the others hold more than `limit`. One that waits for a task is
/// spared, because the task must end.
fn shed<H: Host>(connections: &mut IndexMap<Token, Connection<H>>, limit: usize) {
    let total: usize =
        connections.values().filter(|c| c.state != State::Closed).map(Connection::held).sum();
    let closable =
        connections.values_mut().filter(|c| matches!(c.state, State::Busy | State::Idle));
    if let Some(largest) = closable.max_by_key(|connection| connection.held())
        && total - largest.held() > limit
    {
        tracing::warn!(
            "Closed a connection that held {} bytes of unfinished requests or unread replies.",
            largest.held()
        );
        largest.state = State::Closed;
    }
}
