//! Requests that carry other requests.

use tiller_bridge::Router;
use tiller_protocol::{Batch, BatchResults, Dispatch, Error, Kind, RawJson, Request};

use crate::{Answer, Engine, Result};

pub fn dispatch(
    router: &Router<Engine>,
    engine: &mut Engine,
    request: Dispatch,
) -> Result<Answer<RawJson>> {
    router.call(engine, &request.request()?)
}

pub fn batch(
    router: &Router<Engine>,
    engine: &mut Engine,
    batch: Batch,
) -> Result<Answer<RawJson>> {
    let done = engine.group(batch.dry_run, |engine| {
        let steps = batch.steps().enumerate();
        let results = steps
            .map(|(index, step)| run(router, engine, step).map_err(|error| error.at_index(index)));
        results.collect::<Result<Vec<_>>>()
    })?;
    RawJson::of(&BatchResults { results: done.result, command_id: done.command_id })
        .map(Answer::Now)
}

/// A step that has to wait blocks the loop, because nobody may see or edit a graph that might be rolled back.
fn run(router: &Router<Engine>, engine: &mut Engine, step: Result<Request<'_>>) -> Result<RawJson> {
    let step = step?;
    let method = router.method(step.method()?)?;
    if method.kind == Kind::Control {
        let detail =
            format!("A batch holds only edits and reads. Send '{}' by itself.", method.name);
        return Err(Error::invalid_param(detail));
    }
    let answer = router.call(engine, &step)?;
    engine.block_on(answer)
}
