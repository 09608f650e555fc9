//! Setting, resetting and triggering inputs.

use std::task::{Poll, ready};

use tiller_graph::{Type, Usage};
use tiller_protocol::{
    Edited, Empty, Error, ErrorCode, Request, ResetInput, SetInput, StoredInput, Trigger,
};

use super::{FoundInput, find_input};
use crate::error::refused;
use crate::{Answer, Engine, Result};

/// Before a switch flips, operators see it as it is. So false then true is a flank, frames or no frames.
fn keeping_flanks<T: 'static>(
    engine: &mut Engine,
    (ty, usage): (Type, Usage),
    edit: impl FnOnce(&mut Engine) -> Result<T> + 'static,
) -> Result<Answer<T>> {
    let latch = move |engine: &mut Engine| {
        if usage == Usage::Trigger {
            ready!(engine.settle())?;
        }
        if ty == Type::Bool {
            ready!(engine.latch());
        }
        Poll::Ready(Ok(()))
    };
    let latched = engine.paced(latch)?;
    engine.then(latched, |engine, ()| edit(engine).map(Answer::Now))
}

pub fn set_input(engine: &mut Engine, request: SetInput) -> Result<Answer<Edited<StoredInput>>> {
    let FoundInput { symbol, at, graph, child, input } = find_input!(engine, request)?;
    let value = input.decode(&request.value).map_err(refused)?;
    let stored = StoredInput { input: input.name.clone(), value: input.encode(&value) };
    let is_overridden =
        !graph.sources(at.child, at.slot).is_empty() && !child.animations.contains_key(&at.slot);
    keeping_flanks(engine, (input.ty, input.usage), move |engine| {
        let now = engine.clock.bars();
        let edited = engine
            .edit(|transaction| transaction.set_input(symbol, at, value, now).map(|()| stored))?;
        if is_overridden {
            let (source, command) = (tracing::field::display(at.child), edited.command_id);
            tracing::warn!(
                source,
                command,
                "{} is wired, so its value counts only once it is disconnected.",
                edited.input
            );
        }
        Ok(edited)
    })
}

/// As in TiXL, an unknown child or input is reported before a missing `value`.
pub fn unknown_input_first(engine: &Engine, request: &Request<'_>, error: Error) -> Error {
    // Without its value, a `setInput` has the parameters of a `resetInput`.
    match request.params::<ResetInput>() {
        Ok(named) if error.code == ErrorCode::MissingParam => {
            find_input!(engine, named).err().unwrap_or(error)
        }
        _ => error,
    }
}

pub fn reset_input(
    engine: &mut Engine,
    request: ResetInput,
) -> Result<Answer<Edited<StoredInput>>> {
    let FoundInput { symbol, at, input, .. } = find_input!(engine, request)?;
    let stored = StoredInput { input: input.name.clone(), value: input.encode(&input.default) };
    keeping_flanks(engine, (input.ty, input.usage), move |engine| {
        engine.edit(|transaction| transaction.reset_input(symbol, at).map(|()| stored))
    })
}

/// A pulse moves state and leaves the graph as it was, so there is nothing to undo or to journal.
pub fn trigger(engine: &mut Engine, request: Trigger) -> Result<Answer<Edited>> {
    let FoundInput { symbol, at, input, .. } = find_input!(engine, request)?;
    if input.ty != Type::Bool {
        return Err(Error::invalid_param(format!(
            "{} is a {}; only a Bool can be triggered.",
            input.name, input.ty
        )));
    }
    let command = engine.next_command();
    engine.paced(move |engine| {
        ready!(engine.pulse((symbol, at.child, at.slot), command));
        engine.counters.structure_version += 1;
        Poll::Ready(Ok(Edited::new(Empty {}, command)))
    })
}
