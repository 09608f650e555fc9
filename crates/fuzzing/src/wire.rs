//! What clients write.

use serde_json::Value;
use tiller_bridge::inbox::{Inbox, Next};
use tiller_graph::{Catalog, Origin};
use tiller_protocol::{Batch, Counters, Dispatch, Error, MethodInfo, Request, write_response};

use crate::{LIBRARY, folder_with};

/// A connection's bytes. However they are cut into packets, they give the same lines.
pub fn framing(bytes: &[u8]) -> bool {
    let (at_once, is_foreign) = lines(bytes, usize::MAX);
    for packet_size in [1, 7] {
        let (piecemeal, is_also_foreign) = lines(bytes, packet_size);
        // A line that is too long may be skipped before the end that shows it to be HTTP.
        if !at_once.contains(&None) && !piecemeal.contains(&None) {
            assert_eq!(is_also_foreign, is_foreign);
        }
        assert!(piecemeal.starts_with(&at_once) && (is_foreign || piecemeal == at_once));
    }
    !is_foreign
}

/// The lines up to any foreign protocol, with `None` for one that is too long, and whether there was one.
fn lines(bytes: &[u8], packet_size: usize) -> (Vec<Option<Vec<u8>>>, bool) {
    const LIMIT: usize = 64;
    let (mut inbox, mut lines) = (Inbox::default(), Vec::new());
    for packet in bytes.chunks(packet_size).chain([&b"\n"[..]]) {
        inbox.push(packet);
        loop {
            match inbox.next(LIMIT) {
                Next::Line([]) => {}
                Next::Line(line) => lines.push(Some(line.to_vec())),
                Next::TooLong => lines.push(None),
                Next::Foreign => return (lines, true),
                Next::Incomplete => break,
            }
        }
        assert!(inbox.held() <= LIMIT);
    }
    (lines, false)
}

/// A request line. Whatever it holds, the reply is JSON.
pub fn request(bytes: &[u8]) -> bool {
    let Ok(request) = Request::parse(bytes) else { return false };
    let (outcome, mut reply) = (check(&request), Vec::new());
    write_response(&mut reply, outcome.as_ref(), request.id(), Counters::default());
    assert!(serde_json::from_slice::<tiller_protocol::RawJson>(&reply).is_ok());
    outcome.is_ok()
}

fn check(request: &Request<'_>) -> Result<(), Error> {
    let method = request.method()?;
    MethodInfo::find(method).ok_or_else(|| Error::not_found(method))?.check(request)?;
    match method {
        "dispatch" => check(&request.params::<Dispatch>()?.request()?),
        "batch" => request.params::<Batch>()?.steps().try_for_each(|step| check(&step?)),
        _ => Ok(()),
    }
}

/// A value for every kind of input. What is stored reads back as it was written.
pub fn value(bytes: &[u8]) -> bool {
    let Ok(json) = serde_json::from_slice::<Value>(bytes) else { return false };
    let wanted =
        ["LinearGradient", "SampleCurve", "CubeMesh", "RenderTarget", "Text", "PickFloatFromList"];
    let operators = LIBRARY.names().filter(|(name, _)| wanted.contains(name));
    let signatures = operators.filter_map(|(_, id)| LIBRARY.signature(id));
    let mut is_accepted = false;
    for input in signatures.flat_map(|signature| &signature.inputs) {
        _ = input.decode_from(&json, Origin::Tixl);
        if let Ok(value) = input.decode(&json) {
            let written = input.encode(&value);
            assert_eq!(input.encode(&input.decode(&written).unwrap()), written);
            is_accepted = true;
        }
    }
    is_accepted
}

/// A cue file.
pub fn cue(bytes: &[u8]) -> bool {
    let folder = folder_with([("a.cue", bytes), ("other.cue", b"{\"method\": \"ping\"}")]);
    tiller_cue::Cue::load(&folder.path().join("a.cue")).is_ok()
}
