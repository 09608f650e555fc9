//! Stepping points from one frame to the next. A step fills new buffers, so earlier frames stay as they were.

use tiller_eval::{Cx, Result, StateKey};
use tiller_render::Points;
use tiller_render::shader::{Bindings, Shader};

use crate::points::compute_points;

/// This frame's state, which is kept for the next.
///
/// `step` makes it from the last one and the seconds since then, or from nothing where there is none that `fits`.
/// The last one stays while time stands still or the operator is not `running`.
pub fn advance<S: Clone + Send + Sync + 'static>(
    cx: &mut Cx,
    running: bool,
    fits: impl FnOnce(&S) -> bool,
    step: impl FnOnce(Option<&S>, f32) -> Result<S>,
) -> Result<S> {
    let state = match cx.recall::<S>().filter(|(last, _)| fits(last)) {
        Some((last, elapsed)) if elapsed == 0.0 || !running => S::clone(&last),
        Some((last, elapsed)) => step(Some(&last), cx.seconds(elapsed) as f32)?,
        None => step(None, 0.0)?,
    };
    cx.keep(state.clone());
    Ok(state)
}

/// Whether the operator has already made a step, of type `S`, at this time.
pub fn stands_still<S: Send + Sync + 'static>(cx: &mut Cx) -> bool {
    matches!(cx.recall::<S>(), Some((_, 0.0)))
}

/// Binds this frame's `points`, last frame's `history`, and how many points that has as `remembered`.
pub fn with_history(bindings: Bindings, points: &Points, history: Option<&Points>) -> Bindings {
    bindings
        .buffer("points", points.buffer())
        .buffer("history", history.unwrap_or(points).buffer())
        .value("remembered", history.map_or(0, Points::count))
}

/// Runs a Sim operator's kernel over `points`. If a simulation owns them, its next frame goes on from the result.
pub fn simulate(
    cx: &mut Cx,
    points: Points,
    is_enabled: bool,
    shader: &Shader,
    bindings: Bindings,
) -> Result<Points> {
    // While time stands still, the simulation gives points that have had this step.
    let has_stepped = stands_still::<()>(cx) && points.owner().is_some();
    cx.keep(());
    if has_stepped || !is_enabled {
        return Ok(points);
    }
    let bindings = bindings.buffer("points", points.buffer());
    let moved = compute_points(cx.gpu()?, shader, points.count().into(), bindings)?;
    let Some(owner) = points.owner() else { return Ok(moved) };
    let moved = moved.owned_by(owner);
    cx.keep_for(StateKey(owner), moved.clone());
    Ok(moved)
}
