//! How long an export is when nobody says.

use tiller_client::{Error, Session};
use tiller_protocol::{GetContext, GetGraphState};

/// For a project with no keyframes or clips to go by.
const DEFAULT_SECONDS: f64 = 4.0;

/// The seconds from `start` to the last keyframe or clip end, at any depth below the root.
pub fn until_last_event(session: &mut Session, start: f64) -> Result<f64, Error> {
    // TiXL has no way to name the root, and gives the graph in focus.
    let instance_path = (!session.is_tixl()?).then(Vec::new);
    let graph = session.call(&GetGraphState {
        instance_path,
        depth: Some(u32::MAX),
        ..Default::default()
    })?;
    let children =
        || std::iter::once(&graph).chain(&graph.nested).flat_map(|graph| &graph.children);
    let keys = children()
        .flat_map(|child| &child.inputs)
        .flat_map(|input| &input.keyframes)
        .map(|key| key.time_in_bars);
    let clip_ends = children().filter_map(|child| Some(child.time_clip.as_ref()?.end_in_bars));
    let bars = keys.chain(clip_ends).fold(0.0, f64::max);
    let length = bars * 240.0 / session.call(&GetContext {})?.time.bpm - start;
    Ok(if length > 0.0 { length } else { DEFAULT_SECONDS })
}
