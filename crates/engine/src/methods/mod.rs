//! A handler for every method, one file to a topic.

mod batch;
mod capture;
mod context;
mod discovery;
mod graph_state;
mod inputs;
mod keyframes;
mod logs;
mod metrics;
mod operators;
mod output;
mod playback;
mod projects;
mod symbols;
mod view;
mod wires;

use tiller_bridge::{Log, Router};
use tiller_eval::{Ids, Library};
use tiller_graph::{
    Child, ChildId, Document, History, InputDef, Signature, Symbol, SymbolId, Target,
};
use tiller_protocol::{Error, GetGraphView, Redo, SetInput, Undo};

use crate::error::refused;
use crate::task::surviving_device_loss;
use crate::{Engine, Result, diagnose, export, recorder};

/// The table. Each handler's parameter type says which method it serves.
pub(crate) fn router(log: &Log) -> Router<Engine> {
    Router::new("tiller", env!("CARGO_PKG_VERSION"), log)
        .on(context::get_structure_version)
        .on(context::get_context)
        .on_task(logs::get_log_tail)
        .on(context::set_agent_state)
        .on(context::shutdown)
        .on(discovery::list_symbols)
        .on(discovery::get_symbol)
        .on(projects::list_projects)
        .on(projects::get_paths)
        .on(projects::new_project)
        .on(projects::open_project)
        .on(projects::save)
        .on(projects::revert)
        .on_task(crate::reload::reload)
        .on(crate::reload::get_shader_errors)
        .on(view::open_composition)
        .on_task(graph_state::get_graph_state)
        .on(operators::add_op)
        .on(operators::delete_op)
        .on(operators::duplicate_ops)
        .on(operators::paste_ops)
        .on(operators::move_op)
        .on(operators::rename_op)
        .on(operators::set_bypass)
        .on(operators::set_disabled)
        .on(operators::layout)
        .on(operators::layout_selection)
        .on(operators::delete_selection)
        .on(wires::connect)
        .on(wires::disconnect)
        .on_task(inputs::set_input)
        .on_error::<SetInput>(inputs::unknown_input_first)
        .on_task(inputs::reset_input)
        .on_task(inputs::trigger)
        .on(symbols::combine_ops)
        .on(symbols::add_input)
        .on(symbols::add_output)
        .on(symbols::remove_input)
        .on(symbols::remove_output)
        .on(keyframes::set_keyframe)
        .on(keyframes::remove_keyframe)
        .on(keyframes::move_keyframe)
        .on(keyframes::set_extrapolation)
        .on(keyframes::set_time_clip)
        .on(keyframes::set_bpm)
        .on_raw(batch::dispatch)
        .on_raw(batch::batch)
        .on(|engine, Undo {}| engine.travel(History::undo, History::redo))
        .on(|engine, Redo {}| engine.travel(History::redo, History::undo))
        .on(view::select)
        .on(view::pin)
        .on(view::unpin)
        .on(view::reset_view)
        .on(view::set_view)
        .on_task(playback::set_time)
        .on(playback::set_playback)
        .on_task(playback::pump_frames)
        .on_task(surviving_device_loss(output::get_output))
        .on_task(surviving_device_loss(capture::screenshot))
        .on_task(surviving_device_loss(capture::read_pixels))
        .on_task(surviving_device_loss(diagnose::diagnose))
        .on_task(metrics::get_metrics)
        .on_task(metrics::get_update_stats)
        .on(recorder::start)
        .on(recorder::stop)
        .on_task(export::start_render)
        .on(export::get_render_status)
        .on_task(export::cancel_render)
        .on(|engine, request| engine.with_frontend(|ui, engine| ui.ui_state(engine, request)))
        .on(|engine, GetGraphView {}| engine.with_frontend(|ui, engine| ui.graph_view(engine)))
        .on(|engine, request| engine.with_frontend(|ui, engine| ui.set_graph_view(engine, request)))
        .on(|engine, request| {
            engine.with_frontend(|ui, engine| ui.focus_graph_view(engine, request))
        })
}

/// An input of a child, as a request named it.
struct FoundInput<'a> {
    symbol: SymbolId,
    at: Target,
    graph: &'a Symbol,
    child: &'a Child,
    input: &'a InputDef,
}

/// Finds the input that a request's `compositionId`, `childId`, `inputId` and `inputName` name.
macro_rules! find_input {
    ($engine:expr, $request:expr) => {
        $engine.find_input(
            &$request.composition_id,
            &$request.child_id,
            $crate::methods::id_or_name(&$request.input_id, &$request.input_name),
        )
    };
}
use find_input;

/// As in TiXL, the id wins if it is one.
fn id_or_name<'a>(id: &'a Option<String>, name: &'a Option<String>) -> Option<&'a str> {
    let is_guid = |text: &&str| ChildId::parse(text).is_some();
    id.as_deref().filter(is_guid).or(name.as_deref()).or(id.as_deref())
}

/// Finding what edits name.
impl Engine {
    fn find_graph(&self, composition: &Option<String>) -> Result<&Symbol> {
        self.session()?.find_composition(composition.as_deref())
    }

    fn find_child(&self, composition: &Option<String>, child: &str) -> Result<(SymbolId, &Child)> {
        let graph = self.find_graph(composition)?;
        Ok((graph.id(), graph.find_child(child).map_err(refused)?))
    }

    fn find_children(
        &self,
        composition: &Option<String>,
        children: &[String],
    ) -> Result<(SymbolId, Vec<ChildId>)> {
        let graph = self.find_graph(composition)?;
        let ids = children.iter().map(|child| Ok(graph.find_child(child).map_err(refused)?.id));
        Ok((graph.id(), ids.collect::<Result<_>>()?))
    }

    fn find_input(
        &self,
        composition: &Option<String>,
        child: &str,
        input: Option<&str>,
    ) -> Result<FoundInput<'_>> {
        let graph = self.find_graph(composition)?;
        let child = graph.find_child(child).map_err(refused)?;
        let signature =
            self.session()?.document().signature_or_placeholder(self.library(), child.symbol);
        let signature = signature
            .ok_or_else(|| Error::not_found("The inputs of that placeholder are not known."))?;
        let input =
            input.ok_or_else(|| Error::not_found("'inputName' or 'inputId' is required."))?;
        let input = signature.find_input(Some(input)).map_err(refused)?;
        Ok(FoundInput {
            symbol: graph.id(),
            at: Target { child: child.id, slot: input.id },
            graph,
            child,
            input,
        })
    }
}

/// The operator with this name or id. For a user's that has never compiled, the error says why not.
fn find_operator<'a>(
    document: &'a Document,
    library: &'a Library,
    wanted: &str,
) -> Result<&'a Signature> {
    document.find_symbol(library, wanted).map_err(|error| {
        match library.failure(Ids::user(wanted).symbol).filter(|_| library.named(wanted).is_empty())
        {
            Some(failure) => {
                Error::not_found(format!("'{wanted}' cannot be used yet: {}", failure.message))
            }
            None => refused(error),
        }
    })
}
