//! The TiXL Debug Protocol as types: the envelope, the errors, and every method's parameters and result.
//!
//! A method is a struct of parameters that implements [`Method`]. Its doc comments are the help that `describe`, the
//! command line, MCP and the reference page show. To add one, write its structs in a file under `methods/` and give it
//! a line in the table in `methods/mod.rs`.
//!
//! ```
//! use tiller_protocol::{PumpFrames, Request};
//!
//! let request = Request::parse(br#"{"id":1,"method":"pumpFrames","count":"3"}"#)?;
//! assert_eq!(request.params::<PumpFrames>()?.count, Some(3));
//! # Ok::<(), tiller_protocol::Error>(())
//! ```

#[macro_use]
mod declare;
mod error;
mod json;
mod lenient;
mod method;
mod methods;
mod request;
mod response;

pub use error::{Diagnostic, Error, ErrorCode};
pub use json::{Nullable, RawJson, Real};
pub use method::{Kind, Method, MethodInfo, Origin};
pub use methods::*;
pub use request::{MAX_NESTING, MAX_VALUES, Request, write_request};
pub use response::{Counters, Response, write_response};
pub use tiller_spelling::{did_you_mean, hint, nearest, parse_guid};

/// The `protocolVersion` that `getVersion` reports.
pub const PROTOCOL_VERSION: u32 = 1;

/// The port that clients try when they are given none.
pub const DEFAULT_PORT: u16 = 9042;

/// The projects folder of an editor that is given none, unless the user has no home.
pub fn default_projects() -> Option<std::path::PathBuf> {
    let documents = dirs::document_dir().or_else(|| Some(dirs::home_dir()?.join("Documents")))?;
    Some(documents.join("Tiller"))
}
