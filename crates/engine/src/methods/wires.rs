//! Connecting and disconnecting.

use tiller_graph::{ChildId, Symbol, WireIndex};
use tiller_protocol::{Connect, Disconnect, Disconnected, Edited, Empty, Error};

use crate::error::refused;
use crate::{Engine, Result};

/// A child, or with the all-zero id the composition itself.
fn find_end(graph: &Symbol, text: &str) -> Result<ChildId> {
    match ChildId::parse(text) {
        Some(ChildId::PARENT) => Ok(ChildId::PARENT),
        _ => Ok(graph.find_child(text).map_err(refused)?.id),
    }
}

fn wire_index(index: i32) -> Result<WireIndex> {
    match usize::try_from(index) {
        Ok(index) => Ok(WireIndex::At(index)),
        Err(_) if index == -1 => Ok(WireIndex::Last),
        Err(_) => Err(Error::invalid_param(format!(
            "'multiInputIndex' is {index}; use 0 or more, or -1 for last."
        ))),
    }
}

pub fn connect(engine: &mut Engine, request: Connect) -> Result<Edited> {
    let graph = engine.find_graph(&request.composition_id)?;
    let (source, target) =
        (find_end(graph, &request.source_child_id)?, find_end(graph, &request.target_child_id)?);
    let (symbol, index) = (graph.id(), wire_index(request.multi_input_index.unwrap_or(0))?);
    engine.edit(|transaction| {
        let source = transaction.find_source(symbol, source, request.source_output.as_deref())?;
        let target = transaction.find_target(symbol, target, request.target_input.as_deref())?;
        transaction.connect(symbol, source, target, index).map(|()| Empty {})
    })
}

pub fn disconnect(engine: &mut Engine, request: Disconnect) -> Result<Edited<Disconnected>> {
    let graph = engine.find_graph(&request.composition_id)?;
    let (symbol, target) = (graph.id(), find_end(graph, &request.target_child_id)?);
    let index = request.multi_input_index.map(wire_index).transpose()?;
    engine.edit(|transaction| {
        let target = transaction.find_target(symbol, target, request.target_input.as_deref())?;
        let count =
            transaction.document().require_symbol(symbol)?.sources(target.child, target.slot).len();
        let index = index.map(|index| match index {
            WireIndex::At(index) => index,
            WireIndex::Last => count.saturating_sub(1),
        });
        transaction.disconnect(symbol, target, index).map(|removed| Disconnected { removed })
    })
}
