//! A small host on a thread of its own, and a raw client.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::task::{Poll, Waker};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};
use tiller_bridge::protocol::{Counters, Error, Kind, Method, RawJson, Request};
use tiller_bridge::{Answer, Bridge, Host, Limits, Log, Router};

/// Only ends a test that has already failed.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
struct Tally {
    count: u64,
    flushes: u64,
    /// The count at the last flush.
    durable: u64,
    panics: u64,
    begun: u64,
    ended: u64,
    open: bool,
    padding: String,
}

impl Host for Tally {
    fn counters(&self) -> Counters {
        Counters { structure_version: self.count, ..Counters::default() }
    }

    fn before_request(&mut self, _: &Request<'_>) {
        self.begun += 1;
    }

    fn after_request(&mut self, _: &Request<'_>, _: &Result<RawJson, Error>) {
        self.ended += 1;
    }

    fn after_panic(&mut self) {
        self.panics += 1;
    }

    fn before_flush(&mut self) {
        (self.flushes, self.durable) = (self.flushes + 1, self.count);
    }
}

macro_rules! methods {
    ($($name:literal $params:ident { $($field:ident: $ty:ty),* })*) => {$(
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        struct $params { $(#[serde(default)] $field: $ty),* }

        impl Method for $params {
            const NAME: &str = $name;
            const KIND: Kind = Kind::Control;
            type Reply = Tally;
        }
    )*};
}

methods! {
    "add" Add { pad: usize }
    "read" Read {}
    "open" Open {}
    "wait" Wait { count: u64, open: bool }
    "spin" Spin {}
    "panic" Panic { later: bool }
}

fn router(waker: mpsc::Receiver<Waker>) -> Router<Tally> {
    let waker = std::rc::Rc::new(std::cell::LazyCell::new(move || waker.recv().unwrap()));
    let when = |ready: bool, tally: &Tally| {
        if ready { Poll::Ready(Ok(tally.clone())) } else { Poll::Pending }
    };
    Router::new("tally", "1.2.3-beta", &Log::default())
        .on(|tally: &mut Tally, Add { pad }| {
            tally.count += 1;
            Ok(Tally { padding: "x".repeat(pad), ..tally.clone() })
        })
        .on(|tally, Read {}| Ok(tally.clone()))
        .on(|tally, Open {}| {
            tally.open = true;
            Ok(tally.clone())
        })
        .on_task(move |tally, Wait { count, open }| {
            Answer::poll(tally, move |tally| {
                when(tally.count >= count && tally.open >= open, tally)
            })
        })
        .on_task(move |tally, Spin {}| {
            let waker = waker.clone();
            Answer::poll(tally, move |tally| {
                tally.count += 1;
                waker.wake_by_ref();
                when(tally.open, tally)
            })
        })
        .on_task(
            |_, Panic { later }| {
                if later { Ok(Answer::later(|_| panic!("later"))) } else { panic!("now") }
            },
        )
}

pub struct Server {
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
    waker: Waker,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start() -> Self {
        Self::with(Limits::default())
    }

    /// The loop never times out, so a lost wake-up hangs a test rather than slowing it.
    pub fn with(limits: Limits) -> Self {
        let (stop, (started, ready)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let stopped = Arc::clone(&stop);
        let thread = thread::spawn(move || {
            let (give_waker, waker) = mpsc::channel();
            let (mut bridge, mut tally) = (Bridge::new(router(waker)).unwrap(), Tally::default());
            bridge.limits = limits;
            give_waker.send(bridge.waker()).unwrap();
            started.send((bridge.listen(0).unwrap(), bridge.waker())).unwrap();
            while !stopped.load(Ordering::SeqCst) {
                bridge.turn(&mut tally, None).unwrap();
            }
        });
        let (address, waker) = ready.recv().unwrap();
        Self { address, stop, waker, thread: Some(thread) }
    }

    pub fn connect(&self) -> Client {
        Client::connect(self.address)
    }

    pub fn count(&self) -> u64 {
        self.connect().call(json!({ "method": "read" }))["count"].as_u64().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::SeqCst);
        self.waker.wake_by_ref();
        self.thread.take().map(JoinHandle::join);
    }
}

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn stream(&self) -> TcpStream {
        self.0.get_ref().try_clone().unwrap()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.get_ref().write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, request: Value) {
        self.write(format!("{request}\n"));
    }

    /// The next reply, or `None` once the server has closed the connection.
    pub fn next(&mut self) -> Option<Value> {
        let mut line = String::new();
        match self.0.read_line(&mut line) {
            Err(error) => assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset),
            Ok(_) if line.ends_with('\n') => return Some(line.parse().unwrap()),
            Ok(_) => {}
        }
        None
    }

    pub fn reply(&mut self) -> Value {
        self.next().expect("the connection is open")
    }

    /// The result of a request that succeeds.
    pub fn call(&mut self, request: Value) -> Value {
        self.send(request);
        let mut reply = self.reply();
        assert_eq!(reply["ok"], true, "{reply}");
        reply["result"].take()
    }

    /// Half-closes and collects the remaining replies.
    pub fn finish(mut self) -> Vec<Value> {
        self.0.get_ref().shutdown(Shutdown::Write).unwrap();
        std::iter::from_fn(|| self.next()).collect()
    }
}

pub fn column(replies: &[Value], pointer: &str) -> Value {
    replies.iter().map(|reply| reply.pointer(pointer).cloned().unwrap_or_default()).collect()
}
