//! Answering now or later.

use std::task::Poll;

use tiller_protocol::Error;

/// Work that a reply waits for. It holds back only its own connection.
///
/// It is polled at the start of every [`Bridge::turn`](crate::Bridge::turn) and again before the end. Whatever it
/// waits for must call the bridge's [waker](crate::Bridge::waker), and so must a task that works in slices, to get the
/// next one. It runs to its end even if its client goes away.
pub type Task<H, T> = Box<dyn FnMut(&mut H) -> Poll<Result<T, Error>>>;

/// What a handler that may have to wait returns.
pub enum Answer<H, T> {
    /// The result.
    Now(T),
    /// The way to get it.
    Later(Task<H, T>),
}

impl<H: 'static, T: 'static> Answer<H, T> {
    /// Answers when `task` is ready.
    pub fn later(task: impl FnMut(&mut H) -> Poll<Result<T, Error>> + 'static) -> Self {
        Self::Later(Box::new(task))
    }

    /// Polls `task` at once, and keeps it for later only if it has to wait.
    pub fn poll(
        host: &mut H,
        mut task: impl FnMut(&mut H) -> Poll<Result<T, Error>> + 'static,
    ) -> Result<Self, Error> {
        match task(host) {
            Poll::Ready(outcome) => outcome.map(Self::Now),
            Poll::Pending => Ok(Self::later(task)),
        }
    }

    /// Converts the result, whenever it comes.
    pub fn and_then<U: 'static>(
        self,
        convert: impl Fn(T) -> Result<U, Error> + 'static,
    ) -> Result<Answer<H, U>, Error> {
        match self {
            Self::Now(result) => convert(result).map(Answer::Now),
            Self::Later(mut task) => {
                Ok(Answer::later(move |host| task(host).map(|outcome| outcome.and_then(&convert))))
            }
        }
    }
}
