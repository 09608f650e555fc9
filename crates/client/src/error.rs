//! What can go wrong between a client and an editor.

use std::path::PathBuf;
use std::time::Duration;

/// Why a call gave no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The editor answered, with an error.
    #[error(transparent)]
    Protocol(#[from] tiller_protocol::Error),
    /// Nothing listens on the port.
    #[error(
        "no editor is running on port {port}; start one with `tixlctl start` or `tiller --debug-server {port}`"
    )]
    NotRunning { port: u16 },
    /// Something listens on the port but let the deadline pass. The request may still run.
    #[error(
        "the editor on port {port} is not answering: no reply to {method} in {} s, though it may still run. \
         The editor may be busy or stuck; TiXL also stalls while minimised or behind a dialog",
        timeout.as_secs_f64()
    )]
    NotAnswering { port: u16, method: String, timeout: Duration },
    /// The connection ended before the reply came. The request may or may not have run.
    #[error(
        "the editor on port {port} closed the connection before it answered {method}, which may or may not have run"
    )]
    Closed { port: u16, method: String },
    /// The reply is not what the protocol prescribes.
    #[error("the reply to {method} on port {port} is not the TiXL Debug Protocol's: {reason}")]
    BadReply { port: u16, method: String, reason: String },
    /// The editor lacks a method or a parameter that the request needs.
    #[error("{editor} lacks {feature}")]
    Unsupported { editor: String, feature: String },
    /// An editor could not be started.
    #[error("could not start the editor {}: {reason}", exe.display())]
    Launch { exe: PathBuf, reason: String },
    /// A socket or a file on this side failed.
    #[error("could not {action}: {cause}")]
    Io { action: String, cause: std::io::Error },
}

impl Error {
    /// The editor's own error, if it gave one.
    pub fn protocol(&self) -> Option<&tiller_protocol::Error> {
        match self {
            Self::Protocol(error) => Some(error),
            _ => None,
        }
    }

    /// Whether no editor answered at all, as opposed to one refusing the request.
    pub fn is_unreachable(&self) -> bool {
        matches!(
            self,
            Self::NotRunning { .. }
                | Self::NotAnswering { .. }
                | Self::Closed { .. }
                | Self::Launch { .. }
        )
    }

    pub(crate) fn io(action: impl Into<String>) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::Io { action: action.into(), cause }
    }
}
