//! Stepping points from one frame to the next. A step fills new buffers, so earlier frames stay as they were.

use tiller_eval::{Cx, Result, StateKey};
use tiller_render::shader::{Bindings, Builtin, Shader};
use tiller_render::{Points, shader};

use crate::points::compute_points;

/// What an operator keeps for the next frame.
struct Kept<S> {
    state: S,
    was_reset: bool,
}

/// The label of points that an operator remembers. With it, a Sim operator can put its result in their place.
#[derive(Clone)]
struct Owner {
    key: StateKey,
    was_reset: bool,
    /// What they were made from, where the owner is itself a Sim operator.
    source: Option<Points>,
}

/// The two switches that an operator with state has.
pub struct Controls {
    pub running: bool,
    /// Acts when it turns true. TiXL's graphs wire `HasTimeChanged` to it, and expect to run on.
    pub reset: bool,
}

impl Controls {
    /// This frame's state, which is kept for the next.
    ///
    /// `step` makes it from the last one and the seconds since then, or from nothing where there is none that `fits`.
    /// The last one stays while time stands still or the operator is not running.
    pub fn advance<S: Clone + Send + Sync + 'static>(
        &self,
        cx: &mut Cx,
        fits: impl FnOnce(&S) -> bool,
        step: impl FnOnce(Option<&S>, f32) -> Result<S>,
    ) -> Result<S> {
        let goes_on = |last: &Kept<S>| (last.was_reset || !self.reset) && fits(&last.state);
        let state = match cx.recall().filter(|(last, _)| goes_on(last)) {
            Some((last, elapsed)) if elapsed == 0.0 || !self.running => last.state.clone(),
            Some((last, elapsed)) => step(Some(&last.state), cx.seconds(elapsed) as f32)?,
            None => step(None, 0.0)?,
        };
        cx.keep(Kept { state: state.clone(), was_reset: self.reset });
        Ok(state)
    }

    /// As [`Self::advance`], for `count` points that Sim operators downstream may change.
    pub fn advance_points(
        &self,
        cx: &mut Cx,
        count: u64,
        step: impl FnOnce(Option<&Points>, f32) -> Result<Points>,
    ) -> Result<Points> {
        let points = self.advance(cx, |last: &Points| u64::from(last.count()) == count, step)?;
        Ok(points.labelled(Owner { key: cx.key(), was_reset: self.reset, source: None }))
    }
}

/// Whether the operator has already kept a state of type `S` at this time.
pub fn stands_still<S: Send + Sync + 'static>(cx: &mut Cx) -> bool {
    matches!(cx.recall::<Kept<S>>(), Some((_, 0.0)))
}

/// Binds this frame's `points`, last frame's `history`, and how many points that has as `remembered`.
pub fn with_history(bindings: Bindings, points: &Points, history: Option<&Points>) -> Bindings {
    bindings
        .buffer("points", points.buffer())
        .buffer("history", history.unwrap_or(points).buffer())
        .value("remembered", history.map_or(0, Points::count))
}

/// Runs a Sim operator's kernel over `points`, and has their owner go on from the result in the next frame.
/// Points without an owner get this operator as theirs.
pub fn simulate(
    cx: &mut Cx,
    points: Points,
    is_enabled: bool,
    shader: &Shader,
    bindings: Bindings,
) -> Result<Points> {
    // While time stands still, the owner gives points that have had this step.
    let has_stepped = stands_still::<Points>(cx);
    let (mut points, owner) = match points.label::<Owner>().cloned() {
        Some(owner) => (points, owner),
        None => {
            (resumed(cx, &points)?, Owner { key: cx.key(), was_reset: false, source: Some(points) })
        }
    };
    if is_enabled && !has_stepped {
        let bindings = bindings.buffer("points", points.buffer());
        points = compute_points(cx.gpu()?, shader, points.count().into(), bindings)?;
    }
    let Owner { key, was_reset, .. } = owner;
    let points = points.labelled(owner);
    for key in [cx.key(), key] {
        cx.keep_for(key, Kept { state: points.clone(), was_reset });
    }
    Ok(points)
}

/// Each point as the last frame left it if it is the same in `source` as it was then, and otherwise from `source`.
fn resumed(cx: &mut Cx, source: &Points) -> Result<Points> {
    static RESUME: Builtin = shader!("resume.wgsl", "../points/kernel.wgsl");
    let last = cx.recall::<Kept<Points>>();
    let last =
        last.as_ref().map(|(last, _)| &last.state).filter(|last| last.count() == source.count());
    let last_source = last.and_then(|last| last.label::<Owner>()?.source.as_ref());
    let Some(last_source) = last_source else { return Ok(source.clone()) };
    let bindings =
        with_history(Bindings::new(), source, last).buffer("last_points", last_source.buffer());
    compute_points(cx.gpu()?, &RESUME, source.count().into(), bindings)
}
