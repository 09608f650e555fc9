//! Reading the log.

use std::collections::BTreeSet;
use std::task::{Poll, ready};

use tiller_eval::Target;
use tiller_graph::{ChildId, SymbolId};
use tiller_protocol::{GetLogTail, LogTail};

use crate::{Answer, Engine, Instance, Result, Session};

/// How many outputs beside the view's are evaluated to learn what one command caused.
const MAX_UNSEEN_OUTPUTS: usize = 100;

/// What a command caused includes the evaluation that it dirtied, so that runs first.
pub fn get_log_tail(engine: &mut Engine, query: GetLogTail) -> Result<Answer<LogTail>> {
    let Some(command) = query.command_id else {
        return Ok(Answer::Now(engine.log().tail(&query)));
    };
    let mut unseen = None;
    let evaluate = move |engine: &mut Engine| {
        ready!(engine.settle())?;
        let Ok(session) = engine.session() else { return Poll::Ready(Ok(())) };
        let unseen = unseen.get_or_insert_with(|| unseen_outputs(session, command));
        while let Some(target) = unseen.last() {
            ready!(engine.evaluate(&mut engine.look_at(target.clone())))?;
            unseen.pop();
        }
        Poll::Ready(Ok(()))
    };
    let evaluated = engine.paced(evaluate)?;
    engine.then(evaluated, move |engine, ()| Ok(Answer::Now(engine.log().tail(&query))))
}

/// The outputs of the operators that `command` changed and that nothing has evaluated since.
/// One that feeds another of them is left to that one, which gives it its context.
fn unseen_outputs(session: &Session, command: u64) -> Vec<Target> {
    let world = session.world();
    let is_unseen = |&(symbol, child): &(SymbolId, ChildId)| {
        session.evaluator.instances_of(symbol, child).all(|it| it.results().next().is_none())
    };
    let unseen: BTreeSet<_> = session.causes.changed_by(command).filter(is_unseen).collect();
    let output_if_last = |&(symbol, child): &(SymbolId, ChildId)| {
        let mut consumers = world.document.symbol(symbol)?.consumers(child);
        if consumers.any(|consumer| unseen.contains(&(symbol, consumer.child))) {
            return None;
        }
        Instance::first_use(world.document, session.root(), symbol).inner(child).main_output(world)
    };
    unseen.iter().filter_map(output_if_last).take(MAX_UNSEEN_OUTPUTS).collect()
}
