//! Adding, removing, naming, placing and switching operators.

use glam::Vec2;
use tiller_graph::{ChildId, SymbolId, Target};
use tiller_protocol::{
    AddOp, AddedOp, BypassState, DeleteOp, DeleteSelection, DeletedSelection, DisabledState,
    DuplicateOps, Duplicates, Edited, Empty, Error, LaidOut, LaidOutSelection, Layout,
    LayoutSelection, MoveOp, PasteOps, RenameOp, SetBypass, SetDisabled,
};

use super::{find_operator, id_or_name};
use crate::error::refused;
use crate::{Engine, Result};

/// As in TiXL, one coordinate alone leaves the other at 0.
fn position(x: Option<f32>, y: Option<f32>) -> Option<Vec2> {
    x.or(y).map(|_| Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0)))
}

pub fn add_op(engine: &mut Engine, request: AddOp) -> Result<Edited<AddedOp>> {
    let symbol = engine.find_graph(&request.composition_id)?.id();
    let wanted =
        id_or_name(&request.symbol_id, &request.symbol_name).filter(|text| !text.trim().is_empty());
    let wanted =
        wanted.ok_or_else(|| Error::missing_param("'symbolName' or 'symbolId' is required."))?;
    let signature = find_operator(engine.session()?.document(), engine.library(), wanted)?;
    let values = request.inputs.iter().map(|(name, json)| {
        let input = signature.find_input(Some(name)).map_err(refused)?;
        Ok((input.id, input.decode(json).map_err(refused)?))
    });
    let (operator, values) = (signature.id, values.collect::<Result<Vec<_>>>()?);

    let added = engine.edit(|transaction| {
        let child = transaction.add(symbol, operator, position(request.pos_x, request.pos_y))?;
        if let Some(name) = &request.name {
            transaction.rename(symbol, child, name)?;
        }
        for (slot, value) in values {
            transaction.set_input(symbol, Target { child, slot }, value, 0.0)?;
        }
        Ok(AddedOp { child_id: child.0, symbol_id: operator.0 })
    })?;
    if let Some(name) = &request.name {
        warn_if_shared(engine, symbol, name, added.command_id);
    }
    Ok(added)
}

fn warn_if_shared(engine: &Engine, symbol: SymbolId, name: &str, command: Option<u64>) {
    let graph = engine.session.as_ref().and_then(|session| session.document().symbol(symbol));
    if graph.is_some_and(|graph| graph.children_named(name).nth(1).is_some()) {
        tracing::info!(
            command,
            "Several operators are now named '{name}', so requests need their ids."
        );
    }
}

pub fn delete_op(engine: &mut Engine, request: DeleteOp) -> Result<Edited> {
    let (symbol, child) = engine.find_child(&request.composition_id, &request.child_id)?;
    let child = child.id;
    engine.edit(|transaction| transaction.delete(symbol, child).map(|()| Empty {}))
}

pub fn duplicate_ops(engine: &mut Engine, request: DuplicateOps) -> Result<Edited<Duplicates>> {
    let (symbol, children) = engine.find_children(&request.composition_id, &request.child_ids)?;
    let graph = engine.find_graph(&request.composition_id)?;
    let corner =
        children.iter().filter_map(|id| Some(graph.child(*id)?.position)).reduce(Vec2::min);
    let corner = corner.ok_or_else(|| Error::invalid_param("'childIds' is empty."))?;
    let offset = position(request.pos_x, request.pos_y).map(|position| position - corner);
    engine.edit(|transaction| {
        let copies = transaction.duplicate(symbol, &children, offset)?;
        Ok(Duplicates { child_ids: copies.into_iter().map(|id| id.0).collect() })
    })
}

pub fn paste_ops(engine: &mut Engine, request: PasteOps) -> Result<Edited<Duplicates>> {
    let symbol = engine.find_graph(&request.composition_id)?.id();
    let fragment = serde_json::from_value(request.operators.into()).map_err(|error| {
        Error::invalid_param(format!("'operators' is not what the editor copies: {error}."))
    })?;
    engine.edit(|transaction| {
        let copies =
            transaction.paste(symbol, &fragment, position(request.pos_x, request.pos_y))?;
        Ok(Duplicates { child_ids: copies.into_iter().map(|id| id.0).collect() })
    })
}

pub fn move_op(engine: &mut Engine, request: MoveOp) -> Result<Edited> {
    let (symbol, child) = engine.find_child(&request.composition_id, &request.child_id)?;
    request
        .pos_x
        .or(request.pos_y)
        .ok_or_else(|| Error::missing_param("'posX' or 'posY' is required."))?;
    let to = Vec2::new(
        request.pos_x.unwrap_or(child.position.x),
        request.pos_y.unwrap_or(child.position.y),
    );
    let child = child.id;
    engine.edit(|transaction| transaction.move_to(symbol, child, to).map(|()| Empty {}))
}

pub fn rename_op(engine: &mut Engine, request: RenameOp) -> Result<Edited> {
    let (symbol, child) = engine.find_child(&request.composition_id, &request.child_id)?;
    let child = child.id;
    let renamed = engine
        .edit(|transaction| transaction.rename(symbol, child, &request.name).map(|()| Empty {}))?;
    warn_if_shared(engine, symbol, &request.name, renamed.command_id);
    Ok(renamed)
}

pub fn set_bypass(engine: &mut Engine, request: SetBypass) -> Result<Edited<BypassState>> {
    let (symbol, child) = engine.find_child(&request.composition_id, &request.child_id)?;
    let (child, bypassed) = (child.id, request.bypassed.unwrap_or(true));
    engine.edit(|transaction| {
        transaction.set_bypassed(symbol, child, bypassed).map(|()| BypassState { bypassed })
    })
}

pub fn set_disabled(engine: &mut Engine, request: SetDisabled) -> Result<Edited<DisabledState>> {
    let (symbol, child) = engine.find_child(&request.composition_id, &request.child_id)?;
    let (child, disabled) = (child.id, request.disabled.unwrap_or(true));
    engine.edit(|transaction| {
        transaction.set_disabled(symbol, child, disabled).map(|()| DisabledState { disabled })
    })
}

pub fn layout(engine: &mut Engine, request: Layout) -> Result<Edited<LaidOut>> {
    let (symbol, children) = engine
        .find_children(&request.composition_id, request.child_ids.as_deref().unwrap_or(&[]))?;
    let children = request.child_ids.map(|_| &children[..]);
    engine.edit(|transaction| transaction.layout(symbol, children).map(|moved| LaidOut { moved }))
}

fn selection(engine: &Engine) -> Result<(SymbolId, Vec<ChildId>)> {
    let session = engine.session()?;
    Ok((session.composition().id(), session.selection().map(|child| child.id).collect()))
}

pub fn layout_selection(
    engine: &mut Engine,
    _: LayoutSelection,
) -> Result<Edited<LaidOutSelection>> {
    let (symbol, selected) = selection(engine)?;
    let children = engine.session()?.composition().upstream(&selected);
    let selected_ids = selected.iter().map(|id| id.0).collect();
    if selected.is_empty() {
        return Ok(Edited::new(LaidOutSelection::default(), engine.next_command()));
    }
    engine.edit(|transaction| {
        let changed = transaction.layout(symbol, Some(&children))? > 0;
        Ok(LaidOutSelection { changed, selected_ids })
    })
}

pub fn delete_selection(
    engine: &mut Engine,
    request: DeleteSelection,
) -> Result<Edited<DeletedSelection>> {
    let (symbol, selected) = selection(engine)?;
    if selected.is_empty() {
        return Ok(Edited::new(DeletedSelection::default(), engine.next_command()));
    }
    engine.edit(|transaction| {
        for &child in &selected {
            if request.disconnect {
                transaction.delete(symbol, child)
            } else {
                transaction.dissolve(symbol, child)
            }?;
        }
        Ok(DeletedSelection {
            deleted: true,
            selected_ids: selected.iter().map(|id| id.0).collect(),
        })
    })
}
