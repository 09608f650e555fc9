//! Reading a graph.

use std::task::{Poll, ready};

use rustc_hash::FxHashSet;
use tiller_eval::{Status, World};
use tiller_graph::{Catalog, Child, ChildId, InputDef, Signature, Symbol, SymbolId, Wire};
use tiller_protocol::{
    ChildState, Connection, Error, ErrorCode, GetGraphState, GraphState, InputState, Keyframe,
    MissingChild, TimeClip,
};

use super::context::selected_children;
use super::discovery::{input_info, output_info};
use super::keyframes::{wire_extrapolation, wire_interpolation};
use crate::error::refused;
use crate::instance::symbol_name;
use crate::{Answer, Engine, Instance, Result, Session};

pub fn get_graph_state(engine: &mut Engine, request: GetGraphState) -> Result<Answer<GraphState>> {
    engine.paced(move |engine| {
        ready!(engine.settle())?;
        Poll::Ready(read(engine.session()?, &request))
    })
}

fn read(session: &Session, request: &GetGraphState) -> Result<GraphState> {
    let document = session.document();
    let instance = session.locate(request.instance_path.as_deref(), None)?;
    let id = request.composition_id.as_deref().and_then(SymbolId::parse);
    // As in TiXL, an operator made of code reads as an empty graph, so a client can descend into every child.
    if let (None, Some(operator)) = (&instance, id.and_then(|id| session.library.signature(id))) {
        return Ok(outline(operator));
    }
    let graph = match (&instance, request.composition_id.as_deref()) {
        (Some(_), Some(_)) => {
            return Err(Error::invalid_param("Give 'compositionId' or 'instancePath', not both."));
        }
        (Some(instance), _) => instance
            .graph(document)
            .ok_or_else(|| Error::not_found("'instancePath' does not lead to a graph."))?,
        (None, text) => session.find_composition(text).map_err(|error| match id {
            Some(_) => error,
            None => Error::new(ErrorCode::InvalidParam, error.detail),
        })?,
    };
    let chosen = request.child_ids.as_ref().map(|names| {
        names
            .iter()
            .map(|name| Ok(graph.find_child(name).map_err(refused)?.id))
            .collect::<Result<FxHashSet<_>>>()
    });
    let chosen = chosen.transpose()?;
    let reader = Reader { session, world: session.world(), request };
    let mut state = reader.graph(graph, chosen.as_ref(), instance.as_ref());

    let mut seen = FxHashSet::default();
    let mut level: Vec<SymbolId> =
        state.children.iter().map(|child| SymbolId(child.symbol_id)).collect();
    for _ in 1..request.depth.unwrap_or(1) {
        let graphs: Vec<&Symbol> = level
            .iter()
            .filter(|id| seen.insert(**id))
            .filter_map(|id| document.symbol(*id))
            .collect();
        if graphs.is_empty() {
            break;
        }
        state.nested.extend(graphs.iter().map(|graph| reader.graph(graph, None, None)));
        level = graphs.iter().flat_map(|graph| graph.uses()).map(|(id, _)| id).collect();
    }
    Ok(state)
}

/// A symbol's name and slots, with nothing inside.
fn outline(signature: &Signature) -> GraphState {
    GraphState {
        symbol_id: signature.id.0,
        symbol_name: signature.name.clone(),
        inputs: signature.inputs.iter().map(input_info).collect(),
        outputs: signature.outputs.iter().map(output_info).collect(),
        ..GraphState::default()
    }
}

struct Reader<'a> {
    session: &'a Session,
    world: World<'a>,
    request: &'a GetGraphState,
}

impl Reader<'_> {
    fn graph(
        &self,
        graph: &Symbol,
        chosen: Option<&FxHashSet<ChildId>>,
        instance: Option<&Instance>,
    ) -> GraphState {
        let is_chosen = |id: ChildId| chosen.is_none_or(|chosen| chosen.contains(&id));
        let is_focused = graph.id() == self.session.composition().id();
        let (children, wires): (Vec<&Child>, Vec<Wire>) = match chosen {
            None => (graph.children().collect(), graph.wires().collect()),
            Some(chosen) => {
                let fed =
                    chosen.iter().flat_map(|id| graph.consumers(*id)).map(|target| target.child);
                let targets = graph.children_among(fed.chain(chosen.iter().copied()));
                let targets = targets.iter().map(|child| child.id).chain([ChildId::PARENT]);
                (
                    graph.children_among(chosen.iter().copied()),
                    targets.flat_map(|id| graph.wires_into(id)).collect(),
                )
            }
        };
        let mut state = GraphState {
            selected_children: if is_focused {
                selected_children(self.session)
            } else {
                Vec::new()
            },
            children: Vec::with_capacity(children.len()),
            ..outline(&graph.signature)
        };
        for child in children {
            match self.world.document.signature(self.world.library, child.symbol) {
                Some(signature) => state.children.push(self.child(
                    child,
                    signature,
                    self.status(graph, child, instance),
                )),
                None => state.missing_children.push(MissingChild {
                    child_id: child.id.0,
                    symbol_id: child.symbol.0,
                    display_name: child
                        .name
                        .clone()
                        .unwrap_or_else(|| symbol_name(self.world, child).to_owned()),
                    pos_x: child.position.x,
                    pos_y: child.position.y,
                }),
            }
        }
        for wires in wires.chunk_by(|a, b| a.target == b.target) {
            let touching = wires
                .iter()
                .enumerate()
                .filter(|(_, it)| is_chosen(it.source.child) || is_chosen(it.target.child));
            for (index, wire) in touching {
                match self.connection(graph, wire) {
                    (connection, true) => state.connections.push(connection),
                    (it, false) => state
                        .missing_connections
                        .push(Connection { multi_input_index: Some(index), ..it }),
                }
            }
        }
        state
    }

    fn status(
        &self,
        graph: &Symbol,
        child: &Child,
        instance: Option<&Instance>,
    ) -> Option<&Status> {
        let evaluator = &self.session.evaluator;
        let Some(instance) = instance else { return evaluator.status(graph.id(), child.id) };
        evaluator.instance(instance.root, &instance.path, child.id)?.status()
    }

    fn child(&self, child: &Child, signature: &Signature, status: Option<&Status>) -> ChildState {
        let is_bare = child.values.is_empty()
            && child.animations.is_empty()
            && !self.request.include_defaults;
        let inputs = if is_bare { &[][..] } else { &signature.inputs };
        ChildState {
            child_id: child.id.0,
            symbol_id: child.symbol.0,
            symbol_name: signature.name.clone(),
            pos_x: child.position.x,
            pos_y: child.position.y,
            inputs: inputs.iter().filter_map(|input| self.input(child, input)).collect(),
            name: child.name.clone(),
            is_bypassed: child.bypassed,
            is_disabled: child.disabled,
            time_clip: child.clip.map(|clip| TimeClip {
                start_in_bars: clip.start,
                end_in_bars: clip.end,
                source_start_in_bars: clip.source_start,
                source_end_in_bars: clip.source_end,
                layer_index: clip.layer,
            }),
            status: status.map(|status| format!("{:?}", status.severity)),
            status_message: status.map(|status| status.message.to_string()),
        }
    }

    fn input(&self, child: &Child, input: &InputDef) -> Option<InputState> {
        let stored = child.stored(input);
        let curves = child.animations.get(&input.id).map_or(&[][..], |animation| &animation.curves);
        let is_default = stored.is_none() && curves.is_empty();
        if is_default && !self.request.include_defaults {
            return None;
        }
        let keys = curves
            .iter()
            .enumerate()
            .flat_map(|(index, curve)| curve.keys().iter().map(move |key| (index, key)));
        let keyframes = keys.map(|(component, key)| Keyframe {
            component,
            time_in_bars: key.time,
            time_in_secs: self.world.document.bars_to_secs(key.time),
            value: key.value,
            interpolation: wire_interpolation(key.outgoing.interpolation),
            in_interpolation: (key.incoming.interpolation != key.outgoing.interpolation)
                .then(|| wire_interpolation(key.incoming.interpolation)),
            in_tangent_angle: key.incoming.angle.unwrap_or(0.0),
            out_tangent_angle: key.outgoing.angle.unwrap_or(0.0),
        });
        Some(InputState {
            id: input.id.0,
            name: input.name.clone(),
            is_default,
            value: input.encode(stored.as_ref().unwrap_or(&input.default)),
            keyframes: keyframes.collect(),
            pre_curve: curves.first().map(|curve| wire_extrapolation(curve.pre)),
            post_curve: curves.first().map(|curve| wire_extrapolation(curve.post)),
        })
    }

    /// A wire, and whether both of its slots exist.
    fn connection(&self, graph: &Symbol, Wire { source, target }: &Wire) -> (Connection, bool) {
        let World { document, library } = self.world;
        let operator = |child: ChildId| graph.child(child).map(|child| child.symbol);
        let slot_name = |child: ChildId, slot, is_source: bool| {
            let name_in = |signature: &Signature| match is_source == (child == ChildId::PARENT) {
                true => signature.input(slot).map(|input| self.shown(&input.name)),
                false => signature.output(slot).map(|output| self.shown(&output.name)),
            };
            let operator = operator(child).unwrap_or(graph.id());
            match document.signature(library, operator).and_then(name_in) {
                Some(name) => (name, true),
                None => (document.remembered(operator).and_then(name_in).flatten(), false),
            }
        };
        let (source_output, has_source) = slot_name(source.child, source.slot, true);
        let (target_input, has_target) = slot_name(target.child, target.slot, false);
        let connection = Connection {
            source_parent_or_child_id: source.child.0,
            source_slot_id: source.slot.0,
            target_parent_or_child_id: target.child.0,
            target_slot_id: target.slot.0,
            source_output,
            target_input,
            multi_input_index: None,
        };
        (connection, has_source && has_target)
    }

    /// A slot's name, if the request wants those.
    fn shown(&self, name: &str) -> Option<String> {
        self.request.include_slot_names.then(|| name.to_owned())
    }
}
