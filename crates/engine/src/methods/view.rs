//! Focus, selection and the output view.

use glam::Vec3;
use rustc_hash::FxHashSet;
use tiller_graph::{ChildId, GraphError};
use tiller_protocol::{
    Empty, Error, ErrorCode, OpenComposition, OpenedComposition, Pin, ResetView, Select, Selected,
    SetView, Unpin, ViewState,
};

use crate::error::refused;
use crate::{Engine, Instance, Orbit, Result};

pub fn open_composition(
    engine: &mut Engine,
    request: OpenComposition,
) -> Result<OpenedComposition> {
    let session = engine.session_mut()?;
    let (document, root) = (session.document(), session.root());
    let symbol =
        request.symbol_id.as_deref().map(|id| session.find_composition(Some(id))).transpose()?;
    let focus = match (session.locate(request.instance_path.as_deref(), None)?, symbol) {
        (Some(instance), _) => instance,
        (None, Some(symbol)) => Instance::first_use(document, root, symbol.id()),
        (None, None) => Instance::of(root),
    };
    let graph =
        focus.graph(document).filter(|graph| symbol.is_none_or(|symbol| symbol.id() == graph.id()));
    let graph = graph
        .ok_or_else(|| Error::not_found("'instancePath' does not lead to a use of that graph."))?;
    let opened =
        OpenedComposition { symbol_id: graph.id().0, symbol_name: graph.signature.name.clone() };
    if focus != session.attention.focus {
        session.attention.focus = focus;
        session.attention.selection.clear();
    }
    Ok(opened)
}

pub fn select(engine: &mut Engine, request: Select) -> Result<Selected> {
    let session = engine.session_mut()?;
    if request.child_id.is_none() && request.child_ids.is_none() {
        return Err(Error::missing_param(
            "'childId' or 'childIds' is required; an empty list clears the selection.",
        ));
    }
    let mut selection: Vec<ChildId> =
        session.selection().filter(|_| request.add).map(|child| child.id).collect();
    let mut not_found = Vec::new();
    // TiXL's codes for what is no id at all. An id that names nothing is no error there.
    let one = request.child_id.into_iter().map(|text| (text, ErrorCode::MissingParam));
    let several =
        request.child_ids.into_iter().flatten().map(|text| (text, ErrorCode::InvalidParam));
    for (text, code) in one.chain(several) {
        match session.composition().find_child(&text) {
            Ok(child) => selection.push(child.id),
            Err(GraphError::NotFound(_)) if ChildId::parse(&text).is_some() => not_found.push(text),
            Err(GraphError::NotFound(detail)) => return Err(Error::new(code, detail)),
            Err(error) => return Err(refused(error)),
        }
    }
    let mut seen = FxHashSet::default();
    selection.retain(|id| seen.insert(*id));
    session.select(selection);
    Ok(Selected { selected_count: seen.len(), not_found })
}

pub fn pin(engine: &mut Engine, request: Pin) -> Result<Empty> {
    let session = engine.session_mut()?;
    let instance = session.locate(request.instance_path.as_deref(), request.child_id.as_deref())?;
    let instance =
        instance.ok_or_else(|| Error::not_found("'childId' or 'instancePath' is required."))?;
    (session.attention.output.instance, session.attention.output.is_pinned) =
        (Some(instance), true);
    Ok(Empty {})
}

pub fn unpin(engine: &mut Engine, _: Unpin) -> Result<Empty> {
    let session = engine.session_mut()?;
    session.attention.output.is_pinned = false;
    session.follow_selection();
    Ok(Empty {})
}

pub fn reset_view(engine: &mut Engine, _: ResetView) -> Result<Empty> {
    if let Some(session) = &mut engine.session {
        session.attention.output.orbit = Orbit::default();
    }
    Ok(Empty {})
}

pub fn set_view(engine: &mut Engine, request: SetView) -> Result<ViewState> {
    let old = engine.output_size;
    let size =
        engine.checked_size([request.width.or(Some(old.x)), request.height.or(Some(old.y))])?;
    let orbit = &mut engine.session_mut()?.attention.output.orbit;
    let (eye, target) = (
        request.eye.map_or(orbit.eye, Vec3::from),
        request.target.map_or(orbit.target, Vec3::from),
    );
    if (eye - target).try_normalize().is_none() {
        return Err(Error::invalid_param("'eye' and 'target' must be finite and apart."));
    }
    *orbit = Orbit { eye, target };
    engine.output_size = size;
    Ok(ViewState { eye: eye.into(), target: target.into(), width: size.x, height: size.y })
}
