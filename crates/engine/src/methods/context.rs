//! The editor as a whole.

use tiller_protocol::{
    AgentStatus, Clock, Context, Empty, GetContext, GetStructureVersion, OutputView, SelectedChild,
    SetAgentState, Shutdown, StructureVersion,
};

use crate::{Engine, Result, Session};

const MAX_NOTE_LENGTH: usize = 1000;

pub fn get_structure_version(
    engine: &mut Engine,
    _: GetStructureVersion,
) -> Result<StructureVersion> {
    let structure_version = engine.counters.structure_version;
    Ok(StructureVersion { symbol_structure_version: engine.symbol_version, structure_version })
}

pub fn get_context(engine: &mut Engine, _: GetContext) -> Result<Context> {
    let (clock, session) = (&engine.clock, engine.session.as_ref());
    let composition = session.map(Session::composition);
    Ok(Context {
        has_open_project: session.is_some(),
        time: Clock {
            time_in_bars: clock.bars(),
            time_in_secs: clock.bars() * engine.seconds_per_bar(),
            playback_speed: clock.speed,
            is_playing: clock.is_playing(),
            bpm: engine.bpm(),
        },
        composition_symbol_id: composition.map(|graph| graph.id().0),
        composition_name: composition.map(|graph| graph.signature.name.clone()),
        composition_path: session.map(|session| session.focus().labels(session.world())),
        selected_children: session.map(selected_children),
        output_view: Some(session.map_or_default(output_view)),
        project: session.map(Session::info),
        agent_state: engine.activity.state,
        agent_note: engine.activity.note.clone(),
        can_undo: session.is_some_and(|session| session.history().can_undo()),
        can_redo: session.is_some_and(|session| session.history().can_redo()),
    })
}

pub(super) fn selected_children(session: &Session) -> Vec<SelectedChild> {
    let name = |child| session.document().label(&session.library, child).to_owned();
    session
        .selection()
        .map(|child| SelectedChild { child_id: child.id.0, name: name(child) })
        .collect()
}

fn output_view(session: &Session) -> OutputView {
    let (view, world) = (session.output_view(), session.world());
    let Some(instance) =
        view.instance.as_ref().filter(|instance| instance.symbol(world.document).is_some())
    else {
        return OutputView::default();
    };
    OutputView {
        is_pinned: view.is_pinned,
        child_id: instance.path.last().map(|id| id.0),
        symbol_name: instance.signature(world).map(|signature| signature.name.clone()),
        path: Some(instance.labels(world)),
    }
}

pub fn set_agent_state(engine: &mut Engine, request: SetAgentState) -> Result<AgentStatus> {
    if request.note.chars().count() > MAX_NOTE_LENGTH {
        return Err(tiller_protocol::Error::invalid_param(format!(
            "'note' is over {MAX_NOTE_LENGTH} characters."
        )));
    }
    (engine.activity.state, engine.activity.note) = (request.state, request.note);
    engine.activity.has_resumed = false;
    Ok(AgentStatus { state: request.state })
}

pub fn shutdown(engine: &mut Engine, _: Shutdown) -> Result<Empty> {
    engine.remote.quit();
    Ok(Empty {})
}
