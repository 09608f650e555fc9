//! A typed, blocking client for the TiXL Debug Protocol.
//!
//! - [`Client`] is one connection. It sends requests as they are, and every wait has a deadline.
//! - [`Session`] adds what tools need: relative paths mean the caller's folder, and TiXL takes the same requests as
//!   Tiller, as far as its methods reach.
//! - [`Launch`] starts an editor.
//!
//! ```no_run
//! use tiller_client::Launch;
//! use tiller_protocol::AddOp;
//!
//! let editor = Launch::new().project("_agentTests").start()?;
//! let mut client = editor.connect()?;
//! let cube = client.call(&AddOp { symbol_name: Some("CubeMesh".into()), ..Default::default() })?;
//! println!("{}", cube.child_id);
//! # Ok::<(), tiller_client::Error>(())
//! ```

mod connection;
mod error;
mod launch;
mod prepare;
pub mod request;
mod session;
mod tixl;

pub use connection::{Client, DEFAULT_TIMEOUT};
pub use error::Error;
pub use launch::{Editor, Launch};
pub use session::{Names, Session};
pub use tiller_protocol::DEFAULT_PORT;

/// How many entries the log of either editor keeps.
pub const LOG_CAPACITY: i64 = 4096;

/// A whole reply, with its counters and its result as JSON.
pub type Response = tiller_protocol::Response<serde_json::Value>;
