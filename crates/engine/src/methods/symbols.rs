//! Making symbols, and changing their own slots.

use tiller_graph::{InputDef, OutputDef, Type, spelling};
use tiller_protocol::{
    AddInput, AddOutput, AddedSlot, CombineOps, Combined, Edited, Empty, Error, RemoveInput,
    RemoveOutput,
};

use crate::error::refused;
use crate::{Engine, Result};

fn find_type(name: &str) -> Result<Type> {
    let known = || Type::ALL.iter().filter(|ty| **ty != Type::Unknown).map(|ty| ty.name());
    Type::from_name(name).filter(|ty| *ty != Type::Unknown).ok_or_else(|| {
        let (hint, all) = (spelling::hint(name, known()), known().collect::<Vec<_>>().join(", "));
        Error::invalid_param(format!("'type' cannot be '{name:.80}'{hint} (types: {all})"))
    })
}

pub fn combine_ops(engine: &mut Engine, request: CombineOps) -> Result<Edited<Combined>> {
    let (symbol, children) = engine.find_children(&request.composition_id, &request.child_ids)?;
    engine.edit(|transaction| {
        let (made, child) = transaction.combine(symbol, &children, &request.symbol_name)?;
        if let Some(name) = &request.name {
            transaction.rename(symbol, child, name)?;
        }
        if let Some(description) = request.description {
            transaction.describe(made, description)?;
        }
        Ok(Combined { symbol_id: made.0, child_id: child.0 })
    })
}

pub fn add_input(engine: &mut Engine, request: AddInput) -> Result<Edited<AddedSlot>> {
    let symbol = engine.find_graph(&request.composition_id)?.id();
    let mut input = InputDef::new(request.name, find_type(&request.r#type)?);
    (input.multi, input.help) = (request.is_multi_input, request.description.unwrap_or_default());
    if let Some(default) = &request.default {
        input.default = input.decode(default).map_err(refused)?;
    }
    engine.edit(|transaction| {
        transaction.add_input(symbol, input).map(|slot| AddedSlot { slot_id: slot.0 })
    })
}

pub fn add_output(engine: &mut Engine, request: AddOutput) -> Result<Edited<AddedSlot>> {
    let symbol = engine.find_graph(&request.composition_id)?.id();
    let help = request.description.unwrap_or_default();
    let output = OutputDef { help, ..OutputDef::new(request.name, find_type(&request.r#type)?) };
    engine.edit(|transaction| {
        transaction.add_output(symbol, output).map(|slot| AddedSlot { slot_id: slot.0 })
    })
}

pub fn remove_input(engine: &mut Engine, request: RemoveInput) -> Result<Edited> {
    let graph = engine.find_graph(&request.composition_id)?;
    let (symbol, slot) =
        (graph.id(), graph.signature.find_input(Some(&request.name)).map_err(refused)?.id);
    engine.edit(|transaction| transaction.remove_input(symbol, slot).map(|()| Empty {}))
}

pub fn remove_output(engine: &mut Engine, request: RemoveOutput) -> Result<Edited> {
    let graph = engine.find_graph(&request.composition_id)?;
    let (symbol, slot) =
        (graph.id(), graph.signature.find_output(Some(&request.name)).map_err(refused)?.id);
    engine.edit(|transaction| transaction.remove_output(symbol, slot).map(|()| Empty {}))
}
