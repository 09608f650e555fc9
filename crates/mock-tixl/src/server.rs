//! The sockets: a thread for each connection, and one lock around the editor.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::editor::Editor;
use crate::params::{Failure, Outcome, Params, fail};

/// A running mock. It stops when dropped.
pub struct MockTixl {
    port: u16,
    shared: Arc<Mutex<Shared>>,
    listening: Option<JoinHandle<()>>,
}

struct Shared {
    editor: Editor,
    requests: Vec<Value>,
    streams: Vec<TcpStream>,
    stopping: bool,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl MockTixl {
    /// Starts on a free port of 127.0.0.1, with no project open.
    pub fn start() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let port = listener.local_addr()?.port();
        let state = Shared {
            editor: Editor::new(),
            requests: Vec::new(),
            streams: Vec::new(),
            stopping: false,
        };
        let shared = Arc::new(Mutex::new(state));
        let served = Arc::clone(&shared);
        let listening = thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !lock(&served).stopping) {
                lock(&served).streams.extend(stream.try_clone());
                let shared = Arc::clone(&served);
                thread::spawn(move || serve(&stream, &shared).and(stream.shutdown(Shutdown::Both)));
            }
        });
        Ok(Self { port, shared, listening: Some(listening) })
    }

    /// The port that it listens on.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Every request so far, from all connections. `shutdown` is only noted here: the mock runs on.
    pub fn requests(&self) -> Vec<Value> {
        lock(&self.shared).requests.clone()
    }

    /// Writes a log entry. `level` is `Debug`, `Info`, `Warning` or `Error`.
    pub fn log(&self, level: &str, message: &str) {
        lock(&self.shared).editor.write_log(level, message, None);
    }
}

impl Drop for MockTixl {
    fn drop(&mut self) {
        lock(&self.shared).stopping = true;
        if TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).is_ok() {
            self.listening.take().map(JoinHandle::join);
        }
        for stream in &lock(&self.shared).streams {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }
}

fn serve(mut stream: &TcpStream, shared: &Mutex<Shared>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut reader = BufReader::new(stream);
    loop {
        // The lines that arrived together are one frame's queue.
        let mut queue = Vec::new();
        while queue.is_empty() || !reader.buffer().is_empty() {
            let mut line = Vec::new();
            if reader.read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            }
            queue.push(line);
        }
        let replies = lock(shared).run(&queue);
        stream.set_read_timeout(Some(Duration::from_millis(1)))?;
        if matches!(stream.peek(&mut [0]), Ok(0)) {
            return Ok(());
        }
        stream.set_read_timeout(None)?;
        stream.write_all(replies.as_bytes())?;
    }
}

impl Shared {
    fn run(&mut self, queue: &[Vec<u8>]) -> String {
        let mut replies = String::new();
        let mut later = Vec::new();
        for line in queue.iter().filter(|line| !line.trim_ascii().is_empty()) {
            let Ok(request) = serde_json::from_slice::<Map<String, Value>>(line) else {
                replies += &self.reply(&Value::Null, fail("PARSE_ERROR", "not a JSON object"));
                continue;
            };
            let id = request.get("id").cloned().unwrap_or_default();
            match self.call(&request) {
                Ok((result, Some(frames))) => later.push((frames, id, result)),
                outcome => replies += &self.reply(&id, outcome.map(|(result, _)| result)),
            }
            self.requests.push(request.into());
        }
        later.sort_by_key(|(frames, ..)| *frames);
        let start = self.editor.frames.count;
        for (frames, id, result) in later {
            self.editor.pump(start + frames - self.editor.frames.count);
            replies += &self.reply(&id, Ok(result));
        }
        replies
    }

    /// The result, and how many frames later it is sent.
    fn call(&mut self, request: &Map<String, Value>) -> Outcome<(Value, Option<u64>)> {
        let params = Params(request);
        let method = match request.get("method") {
            None | Some(Value::Null) => return fail("MISSING_METHOD", "no method"),
            Some(method) => method.as_str().unwrap_or_default(),
        };
        let frames = match method {
            "pumpFrames" => {
                Some(params.number("count")?.unwrap_or(1.0).clamp(1.0, 100_000.0) as u64)
            }
            "screenshot" => Some(1),
            _ => None,
        };
        Ok((self.editor.call(method, &params)?, frames))
    }

    fn reply(&self, id: &Value, outcome: Outcome) -> String {
        let mut reply = match outcome {
            Ok(result) => json!({ "ok": true, "result": result }),
            Err(Failure(code, detail)) => {
                json!({ "ok": false, "error": { "code": code, "detail": detail } })
            }
        };
        reply["id"] = id.clone();
        reply["frame"] = self.editor.frames.count.into();
        reply["playbackFrame"] = self.editor.frames.count.into();
        reply["structureVersion"] = self.editor.structure_version.into();
        format!("{reply}\n")
    }
}
