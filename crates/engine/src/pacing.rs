//! Keeping the device's queue short. Whoever fills it waits, or other clients' pictures would wait behind it.

use std::task::{Poll, ready};

use tiller_render::Gpu;

use crate::{Answer, Engine, Result};

/// How many requests may leave work in the queue, with nobody waiting for any of it.
const MAX_UNAWAITED: u32 = 3;

#[derive(Default)]
pub(crate) struct Pacing {
    /// The device's count of submissions when it was last waited for.
    awaited_submissions: u64,
    /// The requests that have left work in the queue since then, or since the last picture.
    pub unawaited: u32,
}

impl Engine {
    /// Answers with the result of a task that evaluates but reads nothing back.
    pub(crate) fn paced<T: 'static>(
        &mut self,
        task: impl FnMut(&mut Self) -> Poll<Result<T>> + 'static,
    ) -> Result<Answer<T>> {
        let before = self.submissions();
        self.after(task, move |engine, result| {
            let has_submitted = engine.submissions() != before;
            engine.pacing.unawaited += u32::from(has_submitted);
            if !has_submitted || engine.pacing.unawaited <= MAX_UNAWAITED {
                return Ok(Answer::Now(result));
            }
            let mut drawing = None;
            let wait = move |engine: &mut Self| engine.await_device(&mut drawing);
            engine.after(wait, |_, ()| Ok(Answer::Now(result)))
        })
    }

    /// Lets the device finish what it has. `drawing` holds the wait from one poll to the next.
    pub(crate) fn await_device(&mut self, drawing: &mut Option<Answer<()>>) -> Poll<Result<()>> {
        let is_behind = drawing.is_none() && self.submissions() != self.pacing.awaited_submissions;
        if let Some(gpu) = self.gpu.ready().filter(|_| is_behind) {
            self.pacing = Pacing { awaited_submissions: gpu.submissions(), unawaited: 0 };
            let fence = gpu.fence();
            let wait = move || {
                _ = fence.wait().inspect_err(|error| tracing::error!("{error}"));
                Ok(())
            };
            *drawing = Some(self.in_background(wait)?);
        }
        if let Some(Answer::Later(task)) = drawing {
            ready!(task(self))?;
        }
        *drawing = None;
        Poll::Ready(Ok(()))
    }

    fn submissions(&self) -> u64 {
        self.gpu.ready().map_or(0, Gpu::submissions)
    }
}
