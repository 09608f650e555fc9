//! The bridge as clients see it, over loopback sockets.

mod framing;
mod harness;
mod limits;
mod log;
mod ordering;
#[cfg(target_os = "linux")]
mod users;
