//! What the bridge needs from the program that embeds it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tiller_protocol::{Counters, Error, RawJson, Request};

/// The state that handlers work on.
pub trait Host: 'static {
    /// The counters for a reply. `pumpFrames` waits on `frame`.
    fn counters(&self) -> Counters;

    /// Runs before each request from a connection, but not before the requests within it.
    fn before_request(&mut self, _request: &Request<'_>) {}

    /// Runs when such a request has its outcome, before the reply is written.
    fn after_request(&mut self, _request: &Request<'_>, _outcome: &Result<RawJson, Error>) {}

    /// Runs after a handler or task panicked, to roll back what it left half done.
    fn after_panic(&mut self) {}

    /// Runs before replies leave, once for a whole burst of them. What they acknowledge is made durable here.
    fn before_flush(&mut self) {}
}

/// Runs `work` as a handler is run: a panic is logged, rolled back by the host and turned into `INTERNAL_ERROR`.
pub fn guard<H: Host, T>(
    host: &mut H,
    work: impl FnOnce(&mut H) -> Result<T, Error>,
) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(|| work(host))).unwrap_or_else(|panic| {
        host.after_panic();
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        let detail = format!("The handler panicked: {}", message.unwrap_or("no message"));
        tracing::error!("{detail}");
        Err(Error::internal(detail))
    })
}
