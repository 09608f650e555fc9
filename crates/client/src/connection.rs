//! One connection: requests out, replies matched by id, a deadline on every wait.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tiller_protocol::{Method, RawJson, write_request};

use crate::{Error, Response, request};

/// How long a call waits for its reply unless told otherwise.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// Longer timeouts are cut to this, so that a deadline never overflows the clock.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 3600);

type RawResponse = tiller_protocol::Response<RawJson>;

/// A blocking connection to an editor. It sends requests as they are; see [`Session`](crate::Session) for TiXL.
#[derive(Debug)]
pub struct Client {
    reader: BufReader<TcpStream>,
    /// Survives a timeout, so that a late reply is still read as one line and dropped.
    line: Vec<u8>,
    port: u16,
    timeout: Duration,
    next_id: u64,
}

impl Client {
    /// Connects to the editor on this loopback port.
    pub fn connect(port: u16) -> Result<Self, Error> {
        Self::connect_within(port, DEFAULT_TIMEOUT)
    }

    /// Connects with `timeout` as the deadline of the connection and of every call on it.
    pub fn connect_within(port: u16, timeout: Duration) -> Result<Self, Error> {
        let timeout = timeout.clamp(Duration::from_millis(1), LONGEST_TIMEOUT);
        let stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), timeout)
            .and_then(|stream| stream.set_nodelay(true).map(|()| stream))
            .map_err(|cause| match cause.kind() {
                ErrorKind::ConnectionRefused
                | ErrorKind::ConnectionReset
                | ErrorKind::AddrNotAvailable => Error::NotRunning { port },
                ErrorKind::TimedOut => {
                    Error::NotAnswering { port, method: "a new connection".into(), timeout }
                }
                _ => Error::io(format!("connect to port {port}"))(cause),
            })?;
        let mut client = Self {
            reader: BufReader::with_capacity(1 << 16, stream),
            line: Vec::new(),
            port,
            timeout,
            next_id: 1,
        };
        client.set_timeout(timeout);
        Ok(client)
    }

    /// The port this client is connected to.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// How long a call waits for its reply.
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Sets how long each later call waits for its reply.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout.clamp(Duration::from_millis(1), LONGEST_TIMEOUT);
        // This fails only on a closed socket, which the next call reports.
        let _ = self.reader.get_ref().set_write_timeout(Some(self.timeout));
    }

    /// Whether the editor still holds its end open. Sends nothing and does not wait.
    pub fn is_open(&self) -> bool {
        let stream = self.reader.get_ref();
        let peeked = stream.set_nonblocking(true).and_then(|()| stream.peek(&mut [0]));
        let open =
            peeked.map_or_else(|error| error.kind() == ErrorKind::WouldBlock, |count| count > 0);
        stream.set_nonblocking(false).is_ok() && open
    }

    /// Calls a declared method.
    pub fn call<M: Method>(&mut self, method: &M) -> Result<M::Reply, Error> {
        self.call_as(M::NAME, method)
    }

    /// Calls any method with a JSON object of parameters, and returns its `result`.
    pub fn call_raw(&mut self, method: &str, params: Value) -> Result<Value, Error> {
        self.call_as(method, params)
    }

    /// Calls any method, and reads its `result` as an `R`.
    pub fn call_as<R: DeserializeOwned>(
        &mut self,
        method: &str,
        params: impl Serialize,
    ) -> Result<R, Error> {
        let result = self.exchange(method, params)?.into_result()?;
        self.decode(method, &result)
    }

    /// Sends `{"method": ..., parameters...}` under an id of our own. The editor's errors are in the response.
    pub fn request(&mut self, request: &Value) -> Result<Response, Error> {
        let response = self.exchange(request::method(request), request::params(request))?;
        self.expand(request, response)
    }

    /// Sends all requests without waiting, and returns their responses in the order of the requests.
    /// The timeout applies to the wait for each next reply.
    pub fn pipeline(&mut self, requests: &[Value]) -> Result<Vec<Response>, Error> {
        let first_id = self.next_id;
        let mut lines = Vec::new();
        for request in requests {
            self.encode(request::method(request), request::params(request), &mut lines)?;
        }
        let stream =
            self.reader.get_ref().try_clone().map_err(Error::io("share the connection"))?;
        // Writing and reading overlap: an editor stops reading from a client that does not take its replies.
        std::thread::scope(|scope| {
            scope.spawn(|| (&stream).write_all(&lines));
            self.collect(requests, first_id).inspect_err(|_| drop(stream.shutdown(Shutdown::Both)))
        })
    }

    pub(crate) fn decode<R: DeserializeOwned>(
        &self,
        method: &str,
        result: &RawJson,
    ) -> Result<R, Error> {
        result.parse().map_err(|error| self.bad_reply(method, error))
    }

    fn exchange(&mut self, method: &str, params: impl Serialize) -> Result<RawResponse, Error> {
        let mut line = Vec::new();
        let id = self.encode(method, params, &mut line)?;
        if let Err(cause) = self.reader.get_mut().write_all(&line) {
            // Half a request must not become the start of the next one.
            let _ = self.reader.get_ref().shutdown(Shutdown::Both);
            return Err(self.failure(method, &cause));
        }
        let deadline = Instant::now() + self.timeout;
        loop {
            let response = self.read(method, deadline)?;
            if response.id.is_null() || response.id == id {
                return Ok(response);
            }
        }
    }

    fn collect(&mut self, requests: &[Value], first_id: u64) -> Result<Vec<Response>, Error> {
        let mut responses = vec![None; requests.len()];
        for (oldest, request) in requests.iter().enumerate() {
            while responses[oldest].is_none() {
                let response =
                    self.read(request::method(request), Instant::now() + self.timeout)?;
                // A line that the editor could not parse is answered in its turn, without an id.
                let index = response
                    .id
                    .as_u64()
                    .map_or(Some(oldest), |id| id.checked_sub(first_id)?.try_into().ok());
                if let Some(slot) = index.and_then(|index| responses.get_mut(index)) {
                    *slot = Some(self.expand(request, response)?);
                }
            }
        }
        Ok(responses.into_iter().flatten().collect())
    }

    fn expand(&self, request: &Value, response: RawResponse) -> Result<Response, Error> {
        let RawResponse { ok, result, error, id, frame, playback_frame, structure_version } =
            response;
        let result =
            result.map(|result| self.decode(request::method(request), &result)).transpose()?;
        Ok(Response { ok, result, error, id, frame, playback_frame, structure_version })
    }

    fn encode(
        &mut self,
        method: &str,
        params: impl Serialize,
        out: &mut Vec<u8>,
    ) -> Result<u64, Error> {
        let id = self.next_id;
        write_request(out, id, method, params)?;
        self.next_id += 1;
        Ok(id)
    }

    fn read(&mut self, method: &str, deadline: Instant) -> Result<RawResponse, Error> {
        self.read_line(deadline).map_err(|cause| self.failure(method, &cause))?;
        let response = serde_json::from_slice(&self.line);
        self.line.clear();
        response.map_err(|error| self.bad_reply(method, error))
    }

    fn read_line(&mut self, deadline: Instant) -> io::Result<()> {
        while !self.line.ends_with(b"\n") {
            if self.reader.buffer().is_empty() {
                let left =
                    deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
                self.reader.get_ref().set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
            }
            let mut available = match self.reader.fill_buf() {
                Ok([]) => return Err(ErrorKind::UnexpectedEof.into()),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            let taken = available.read_until(b'\n', &mut self.line)?;
            self.reader.consume(taken);
        }
        Ok(())
    }

    fn failure(&self, method: &str, cause: &io::Error) -> Error {
        let (port, method) = (self.port, method.to_owned());
        match cause.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                Error::NotAnswering { port, method, timeout: self.timeout }
            }
            _ => Error::Closed { port, method },
        }
    }

    fn bad_reply(&self, method: &str, reason: impl ToString) -> Error {
        Error::BadReply { port: self.port, method: method.to_owned(), reason: reason.to_string() }
    }
}
