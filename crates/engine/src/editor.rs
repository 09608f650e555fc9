//! The loop.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Wake, Waker};
use std::thread::{self, Thread};
use std::time::Instant;

use glam::UVec2;
use tiller_bridge::{Bridge, Log};
use tiller_eval::Library;

use crate::{Engine, methods};

/// How an editor runs.
#[derive(Clone)]
pub struct Options {
    /// The operators that every project starts from, usually [`built_in_operators`](crate::built_in_operators).
    pub library: Library,
    /// The folder that holds the projects.
    pub projects: PathBuf,
    /// The size of the output picture at the start.
    pub output_size: UVec2,
    /// Whether unsaved edits are recovered from, and written to, the projects' journals.
    pub journal: bool,
    /// Whether playback follows the wall clock. Otherwise time moves only on request.
    pub real_time: bool,
}

/// An engine with the loop that serves it. It stays on the thread that made it.
pub struct Editor {
    /// The state.
    pub engine: Engine,
    bridge: Bridge<Engine>,
}

impl Editor {
    /// An editor with no socket and no open project. The graphics device opens in the background.
    pub fn new(options: Options, log: &Log) -> io::Result<Self> {
        let router = methods::router(log);
        let bridge = Bridge::new(router.clone())?;
        let signals = Signals {
            bridge: bridge.waker(),
            thread: thread::current(),
            quit: AtomicBool::new(false),
        };
        Ok(Self { engine: Engine::new(options, router, Remote(Arc::new(signals))), bridge })
    }

    /// Serves the protocol on 127.0.0.1 and returns the address. Port 0 picks a free one.
    pub fn listen(&mut self, port: u16) -> io::Result<SocketAddr> {
        self.bridge.listen(port)
    }

    /// Serves until `shutdown` or [`Remote::quit`].
    pub fn run(mut self) -> io::Result<()> {
        while !self.engine.remote.is_quitting() {
            let deadline = self.engine.between_requests();
            let timeout =
                deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            self.bridge.turn(&mut self.engine, timeout)?;
        }
        self.engine.close();
        Ok(())
    }
}

/// Reaches the loop from any thread.
#[derive(Clone)]
pub struct Remote(Arc<Signals>);

struct Signals {
    bridge: Waker,
    /// The loop sleeps in the bridge, or is parked while it blocks on a task.
    thread: Thread,
    quit: AtomicBool,
}

impl Wake for Signals {
    fn wake(self: Arc<Self>) {
        self.bridge.wake_by_ref();
        self.thread.unpark();
    }
}

impl Remote {
    /// Makes the loop take a turn.
    pub fn waker(&self) -> Waker {
        Arc::clone(&self.0).into()
    }

    /// Ends the loop after its current turn.
    pub fn quit(&self) {
        self.0.quit.store(true, Ordering::Release);
        self.waker().wake();
    }

    /// Whether the loop has been told to end.
    pub fn is_quitting(&self) -> bool {
        self.0.quit.load(Ordering::Acquire)
    }
}
