//! Reply lines.

use serde::{Deserialize, Serialize};

use crate::{Error, RawJson};

/// The counters that every reply ends with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Frames so far.
    pub frame: u64,
    /// Updates of the playback clock so far. Not a position on the timeline.
    pub playback_frame: u64,
    /// Moves with every edit.
    pub structure_version: u64,
}

/// A reply as a client reads it, with a result of type `R`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Response<R = RawJson> {
    /// Whether the request succeeded.
    pub ok: bool,
    /// The method's result, on success.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<R>,
    /// The cause, on failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    /// The request's `id`, or null.
    #[serde(default)]
    pub id: serde_json::Value,
    /// Frames so far.
    pub frame: u64,
    /// Updates of the playback clock so far.
    pub playback_frame: u64,
    /// Moves with every edit.
    pub structure_version: u64,
}

impl<R> Response<R> {
    /// The counters at the time of the reply.
    pub fn counters(&self) -> Counters {
        Counters {
            frame: self.frame,
            playback_frame: self.playback_frame,
            structure_version: self.structure_version,
        }
    }

    /// The result, or the error.
    pub fn into_result(self) -> Result<R, Error> {
        match (self.result, self.error) {
            (_, Some(error)) => Err(error),
            (Some(result), None) => Ok(result),
            (None, None) => Err(Error::internal("The reply has neither a result nor an error.")),
        }
    }
}

/// Appends a reply line to `out`, with its keys in TiXL's order. `id` is JSON text.
pub fn write_response<R: Serialize>(
    out: &mut Vec<u8>,
    outcome: Result<&R, &Error>,
    id: &str,
    counters: Counters,
) {
    let start = out.len();
    let written = match outcome {
        Ok(result) => write_field(out, r#"{"ok":true,"result":"#, result),
        Err(error) => write_field(out, r#"{"ok":false,"error":"#, error),
    };
    if let Err(error) = written.and_then(|()| write_tail(out, id, counters)) {
        out.truncate(start);
        let error = Error::internal(format!("The result cannot be written as JSON: {error}."));
        write_response::<()>(out, Err(&error), id, counters);
    }
}

fn write_tail(out: &mut Vec<u8>, id: &str, counters: Counters) -> serde_json::Result<()> {
    out.extend_from_slice(br#","id":"#);
    out.extend_from_slice(id.as_bytes());
    write_field(out, r#","frame":"#, &counters.frame)?;
    write_field(out, r#","playbackFrame":"#, &counters.playback_frame)?;
    write_field(out, r#","structureVersion":"#, &counters.structure_version)?;
    out.extend_from_slice(b"}\n");
    Ok(())
}

fn write_field(out: &mut Vec<u8>, prefix: &str, value: &impl Serialize) -> serde_json::Result<()> {
    out.extend_from_slice(prefix.as_bytes());
    serde_json::to_writer(out, value)
}
