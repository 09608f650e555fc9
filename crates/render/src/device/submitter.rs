//! Hands writes and commands to the queue, in order.
//!
//! Mesa's software Vulkan driver returns from a submission only when the one before it has run. There the handing over
//! has a thread of its own, so that whoever draws is never held up by the drawing.

use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;

use super::{checked, lock};
use crate::RenderError;

/// A caller that is this many jobs ahead of the device waits.
const BACKLOG: usize = 1024;

type Job = Box<dyn FnOnce(&mut Line) + Send>;

/// A point in the order of work. It receives the last submission before it, or to what went wrong since the last mark.
pub(super) type Mark = mpsc::Receiver<Result<Option<wgpu::SubmissionIndex>, RenderError>>;

struct Line {
    device: wgpu::Device,
    queue: wgpu::Queue,
    latest: Option<wgpu::SubmissionIndex>,
    failure: Option<RenderError>,
}

pub(super) struct Submitter {
    line: Arc<Mutex<Line>>,
    thread: Option<(mpsc::SyncSender<Job>, JoinHandle<()>)>,
}

impl Submitter {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, on_thread: bool) -> Self {
        let line = Arc::new(Mutex::new(Line { device, queue, latest: None, failure: None }));
        let thread = on_thread.then(|| {
            let ((sender, jobs), line) = (mpsc::sync_channel::<Job>(BACKLOG), Arc::clone(&line));
            let work = move || jobs.into_iter().for_each(|job| job(&mut lock(&line)));
            std::thread::Builder::new()
                .name("gpu-queue".into())
                .spawn(work)
                .ok()
                .map(|thread| (sender, thread))
        });
        Self { line, thread: thread.flatten() }
    }

    /// Makes a call on the queue after all earlier ones. It returns its submission, if it makes one.
    pub fn call(
        &self,
        call: impl FnOnce(&wgpu::Queue) -> Option<wgpu::SubmissionIndex> + Send + 'static,
    ) {
        self.push(Box::new(|line| match checked(&line.device, || call(&line.queue)) {
            Ok(submission) => line.latest = submission.or(line.latest.take()),
            Err(error) => line.failure = line.failure.take().or(Some(error)),
        }));
    }

    pub fn mark(&self) -> Mark {
        let (reached, mark) = mpsc::channel();
        self.push(Box::new(move |line| {
            _ = reached.send(line.failure.take().map_or(Ok(line.latest.clone()), Err))
        }));
        mark
    }

    /// Blocks until all earlier calls have been made.
    pub fn flush(&self) {
        let (sender, reached) = mpsc::channel::<()>();
        self.push(Box::new(move |_| drop(sender)));
        _ = reached.recv();
    }

    fn push(&self, job: Job) {
        let unsent = match &self.thread {
            Some((sender, _)) => sender.send(job).err().map(|returned| returned.0),
            None => Some(job),
        };
        if let Some(job) = unsent {
            job(&mut lock(&self.line));
        }
    }
}

impl Drop for Submitter {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}
