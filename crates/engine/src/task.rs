//! Waiting without holding up the loop.

use std::sync::mpsc::{self, TryRecvError};
use std::task::{Poll, Waker, ready};
use std::time::Duration;

use tiller_protocol::Error;

use crate::{Engine, Result};

/// A result, or the task that will give it. Tasks are polled whenever the loop wakes.
pub type Answer<T> = tiller_bridge::Answer<Engine, T>;

/// How long a task may work before it lets other requests in.
pub(crate) const SLICE: Duration = Duration::from_micros(100);

impl Engine {
    /// Polls `wait` until it is ready, then goes on with `next`. Both run at once if they can.
    pub fn after<W, T: 'static>(
        &mut self,
        mut wait: impl FnMut(&mut Self) -> Poll<Result<W>> + 'static,
        next: impl FnOnce(&mut Self, W) -> Result<Answer<T>> + 'static,
    ) -> Result<Answer<T>> {
        if let Poll::Ready(waited) = wait(self) {
            return next(self, waited?);
        }
        let (mut next, mut rest) = (Some(next), None);
        Ok(Answer::later(move |engine| {
            if next.is_some() {
                let waited = ready!(wait(engine))?;
                match next.take().map(|next| next(engine, waited)).transpose()? {
                    Some(Answer::Now(result)) => return Poll::Ready(Ok(result)),
                    Some(Answer::Later(task)) => rest = Some(task),
                    None => {}
                }
            }
            rest.as_mut().map_or(Poll::Pending, |task| task(engine))
        }))
    }

    /// Goes on with `next` once `answer` is there.
    pub(crate) fn then<W: 'static, T: 'static>(
        &mut self,
        answer: Answer<W>,
        next: impl FnOnce(&mut Self, W) -> Result<Answer<T>> + 'static,
    ) -> Result<Answer<T>> {
        match answer {
            Answer::Now(result) => next(self, result),
            Answer::Later(task) => self.after(task, next),
        }
    }

    /// Runs `work` on a thread of its own, and answers with its result.
    pub fn in_background<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<Answer<T>> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let waker = WakeOnDrop(self.waker());
        let worker = std::thread::Builder::new().name("worker".into()).spawn(move || {
            // Locals drop last to first, so even after a panic the loop wakes to a channel that says what happened.
            let _waker = waker;
            let sender = sender;
            _ = sender.send(work());
        });
        worker.map_err(|error| Error::internal(format!("Cannot start a worker: {error}.")))?;
        Ok(Answer::later(move |_| match receiver.try_recv() {
            Ok(outcome) => Poll::Ready(outcome),
            Err(TryRecvError::Empty) => Poll::Pending,
            Err(TryRecvError::Disconnected) => {
                Poll::Ready(Err(Error::internal("A worker panicked.")))
            }
        }))
    }

    /// Waits for an answer while nothing else runs, for callers that must not be interleaved with others.
    pub(crate) fn block_on<T>(&mut self, answer: Answer<T>) -> Result<T> {
        match answer {
            Answer::Now(result) => Ok(result),
            Answer::Later(mut task) => park_until(|| task(self)),
        }
    }

    /// Ends a task's slice: it is polled again as soon as others have had their turn.
    pub(crate) fn yield_turn<T>(&self) -> Poll<T> {
        self.waker.wake_by_ref();
        Poll::Pending
    }
}

/// Runs a read once more if the device was lost under it, as its answer then means nothing.
pub(crate) fn surviving_device_loss<M: Clone + 'static, T: 'static>(
    read: fn(&mut Engine, M) -> Result<Answer<T>>,
) -> impl Fn(&mut Engine, M) -> Result<Answer<T>> {
    move |engine, request| {
        engine.recover_device();
        let device = engine.gpu.clone();
        let again = request.clone();
        let conclude = move |engine: &mut Engine, outcome: Result<T>| {
            if device.is_lost() { read(engine, again) } else { outcome.map(Answer::Now) }
        };
        match read(engine, request) {
            Ok(Answer::Later(mut task)) => {
                engine.after(move |engine| task(engine).map(Ok), conclude)
            }
            Ok(Answer::Now(result)) => conclude(engine, Ok(result)),
            Err(error) => conclude(engine, Err(error)),
        }
    }
}

/// Polls until ready, sleeping in between until this thread is unparked.
pub(crate) fn park_until<T>(mut poll: impl FnMut() -> Poll<T>) -> T {
    loop {
        match poll() {
            Poll::Ready(result) => return result,
            Poll::Pending => std::thread::park(),
        }
    }
}

struct WakeOnDrop(Waker);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0.wake_by_ref();
    }
}
