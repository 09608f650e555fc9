//! Serves the TiXL Debug Protocol from any program that has a loop.
//!
//! Implement [`Host`] for the program's state, give a [`Router`] a handler for each method, and call [`Bridge::turn`]
//! once per loop. There are no threads: that call reads, answers and writes without blocking, so handlers get `&mut`
//! access to the state. `docs/embedding.md` has a whole program.

mod answer;
mod builtin;
mod connection;
mod host;
// Public for its fuzz target.
#[doc(hidden)]
pub mod inbox;
mod limits;
mod log;
mod log_layer;
#[cfg(target_os = "linux")]
mod peer;
mod router;
mod server;

pub use answer::{Answer, Task};
pub use host::{Host, guard};
pub use limits::Limits;
pub use log::Log;
pub use router::Router;
pub use server::Bridge;
pub use tiller_protocol as protocol;
