//! The requests that build a graph, the view and the clock as they now are.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Map, Value, json};
use tiller_graph::{Child, ChildId, Document, SymbolId, Wire};
use tiller_protocol::{
    AddInput, AddOp, AddOutput, ChildState, CombineOps, Connect, DeleteOp, Error, Extrapolation,
    GraphState, InputState, Interpolation, Method, OpenComposition, Pin, RawJson, RemoveKeyframe,
    Select, SetBpm, SetBypass, SetDisabled, SetExtrapolation, SetKeyframe, SetPlayback, SetTime,
    SetTimeClip, SetView, Unpin,
};

use super::Recorder;
use crate::{Engine, Result, Session};

/// Whether requests can make all that the project holds. None makes a placeholder, a weighted key, a value or wire
/// on a slot that is gone, a use of an operator that does not compile, or a graph with an operator's name.
pub(super) fn can_build(session: &Session) -> bool {
    let signature = |child: &Child| session.document().signature(&session.library, child.symbol);
    let can_build_all = session.document().symbols().all(|graph| {
        let has_input = |child: &Child, slot| {
            signature(child).is_some_and(|it| it.inputs.iter().any(|input| input.id == slot))
        };
        let has_output = |child: &Child, slot| {
            signature(child).is_some_and(|it| it.outputs.iter().any(|output| output.id == slot))
        };
        let is_plain = |child: &Child| {
            let curves = child.animations.values().flat_map(|it| &it.curves);
            signature(child).is_some()
                && child
                    .values
                    .keys()
                    .chain(child.animations.keys())
                    .all(|&slot| has_input(child, slot))
                && curves.flat_map(|curve| curve.keys()).all(|key| !key.weighted)
        };
        let has_own_name = session.library.named(&graph.signature.name).is_empty();
        (has_own_name || graph.id() == session.root())
            && graph.children().all(is_plain)
            && graph.wires().all(|Wire { source, target }| {
                graph.child(source.child).is_none_or(|it| has_output(it, source.slot))
                    && graph.child(target.child).is_none_or(|it| has_input(it, target.slot))
            })
    });
    can_build_all && !session.project.is_from_tixl() && !session.own.has_errors()
}

/// Writes requests in terms of the editor's own ids, and lets [`Names`](super::Names) translate them.
pub(super) struct Builder<'a> {
    pub recorder: &'a mut Recorder,
    pub session: &'a Session,
}

impl Builder<'_> {
    fn send<M: Method>(&mut self, params: M) -> Result<()> {
        self.send_making(params, Value::Null)
    }

    /// `made` is the reply that the editor would have given, had the request made its present objects.
    fn send_making<M: Method>(&mut self, params: M, made: Value) -> Result<()> {
        let step = RawJson::request(&params)?
            .parse()
            .map_err(|error| Error::internal(error.to_string()))?;
        // The view goes on pointing at a deleted operator, for undo to bring back. The replay has none to point at.
        if let Some(mut step) = self.recorder.names.request(step) {
            self.recorder.names.learn(self.session, &mut step, &made);
            self.recorder.script.push(step.into());
        }
        Ok(())
    }

    /// The root is in focus while the state is rebuilt.
    fn composition(&self, graph: &GraphState) -> Option<String> {
        (graph.symbol_id != self.session.root().0).then(|| graph.symbol_id.to_string())
    }

    /// Makes an empty graph with the slots of `graph`.
    pub fn declare(&mut self, graph: &GraphState) -> Result<()> {
        let composition_id = self.composition(graph);
        if composition_id.is_some() {
            // Only combining makes a symbol, so one is made of a stand-in that is then deleted.
            let (stand_in, instance) =
                (uuid::Uuid::new_v4().to_string(), uuid::Uuid::new_v4().to_string());
            let add = AddOp { symbol_name: Some("Lib.Value".into()), ..AddOp::default() };
            self.send_making(add, json!({"childId": stand_in}))?;
            let (child_ids, symbol_name) = (vec![stand_in.clone()], graph.symbol_name.clone());
            let combine = CombineOps { child_ids, symbol_name, ..CombineOps::default() };
            self.send_making(combine, json!({"childId": instance, "symbolId": graph.symbol_id}))?;
            self.send(DeleteOp { child_id: instance, composition_id: None })?;
            self.send(DeleteOp { child_id: stand_in, composition_id: composition_id.clone() })?;
        }
        self.recorder.names.learn_slots(self.session, SymbolId(graph.symbol_id));
        for input in &graph.inputs {
            self.send(AddInput {
                name: input.name.clone(),
                r#type: input.r#type.clone(),
                default: Some(input.default.clone()),
                is_multi_input: input.is_multi_input,
                description: None,
                composition_id: composition_id.clone(),
            })?;
        }
        for output in &graph.outputs {
            let (name, r#type) = (output.name.clone(), output.r#type.clone());
            self.send(AddOutput {
                name,
                r#type,
                description: None,
                composition_id: composition_id.clone(),
            })?;
        }
        Ok(())
    }

    pub fn fill(&mut self, graph: &GraphState) -> Result<()> {
        let composition = self.composition(graph);
        graph.children.iter().try_for_each(|child| self.child(child, &composition))?;
        let mut wired = HashSet::new();
        for wire in &graph.connections {
            let is_further = !wired.insert((wire.target_parent_or_child_id, wire.target_slot_id));
            self.send(Connect {
                source_child_id: wire.source_parent_or_child_id.to_string(),
                target_child_id: wire.target_parent_or_child_id.to_string(),
                source_output: wire.source_output.clone(),
                target_input: wire.target_input.clone(),
                multi_input_index: is_further.then_some(-1),
                composition_id: composition.clone(),
            })?;
        }
        Ok(())
    }

    fn child(&mut self, child: &ChildState, composition: &Option<String>) -> Result<()> {
        let operator = self.recorder.names.operator(self.session, SymbolId(child.symbol_id));
        let values = child.inputs.iter().filter(|input| !input.value.is_null());
        let add = AddOp {
            symbol_name: Some(operator),
            name: child.name.clone(),
            inputs: values
                .map(|input| (input.name.clone(), input.value.clone()))
                .collect::<Map<_, _>>(),
            pos_x: Some(child.pos_x),
            pos_y: Some(child.pos_y),
            composition_id: composition.clone(),
            ..AddOp::default()
        };
        self.send_making(add, json!({"childId": child.child_id}))?;
        let at = || (child.child_id.to_string(), composition.clone());
        if child.is_bypassed {
            let (child_id, composition_id) = at();
            self.send(SetBypass { child_id, composition_id, bypassed: None })?;
        }
        if child.is_disabled {
            let (child_id, composition_id) = at();
            self.send(SetDisabled { child_id, composition_id, disabled: None })?;
        }
        if let Some(clip) = &child.time_clip {
            let (child_id, composition_id) = at();
            self.send(SetTimeClip {
                child_id,
                start_in_bars: Some(clip.start_in_bars),
                end_in_bars: Some(clip.end_in_bars),
                source_start_in_bars: Some(clip.source_start_in_bars),
                source_end_in_bars: Some(clip.source_end_in_bars),
                layer_index: Some(clip.layer_index),
                composition_id,
            })?;
        }
        child.inputs.iter().try_for_each(|input| self.animation(input, at()))
    }

    fn animation(
        &mut self,
        input: &InputState,
        (child_id, composition_id): (String, Option<String>),
    ) -> Result<()> {
        let Some(first) = input.keyframes.first() else { return Ok(()) };
        let input_name = Some(input.name.clone());
        let mut lacking_first: BTreeSet<usize> =
            input.keyframes.iter().map(|key| key.component).collect();
        let is_vector = lacking_first.len() > 1;
        for key in &input.keyframes {
            let angle = |mode, angle| (mode == Interpolation::Tangent).then_some(angle);
            self.send(SetKeyframe {
                child_id: child_id.clone(),
                input_name: input_name.clone(),
                time_in_bars: Some(key.time_in_bars),
                component: (is_vector || !input.value.is_f64()).then_some(key.component),
                value: key.value.into(),
                interpolation: Some(key.interpolation),
                in_interpolation: key.in_interpolation,
                in_tangent_angle: angle(
                    key.in_interpolation.unwrap_or(key.interpolation),
                    key.in_tangent_angle,
                ),
                out_tangent_angle: angle(key.interpolation, key.out_tangent_angle),
                composition_id: composition_id.clone(),
                ..SetKeyframe::default()
            })?;
            if key.time_in_bars == first.time_in_bars {
                lacking_first.remove(&key.component);
            }
        }
        // The first key of an animation lands on every component.
        for component in lacking_first {
            self.send(RemoveKeyframe {
                child_id: child_id.clone(),
                input_name: input_name.clone(),
                time_in_bars: Some(first.time_in_bars),
                component: Some(component),
                composition_id: composition_id.clone(),
                ..RemoveKeyframe::default()
            })?;
        }
        let (pre_curve, post_curve) = (input.pre_curve, input.post_curve);
        if [pre_curve, post_curve].into_iter().flatten().any(|mode| mode != Extrapolation::Constant)
        {
            self.send(SetExtrapolation {
                child_id,
                input_name,
                input_id: None,
                pre_curve,
                post_curve,
                composition_id,
            })?;
        }
        Ok(())
    }

    /// The focus, the selection, the output view and the clock.
    pub fn view(&mut self, engine: &Engine) -> Result<()> {
        let ids =
            |children: &[ChildId]| children.iter().map(ChildId::to_string).collect::<Vec<_>>();
        let (session, clock) = (self.session, &engine.clock);
        let (focus, output) = (session.focus(), session.output_view());
        if focus.root != session.root() {
            let symbol_id = Some(session.composition().id().to_string());
            self.send(OpenComposition { symbol_id, instance_path: None })?;
        } else if !focus.path.is_empty() {
            self.send(OpenComposition { symbol_id: None, instance_path: Some(ids(&focus.path)) })?;
        }
        let selection: Vec<_> = session.selection().map(|child| child.id).collect();
        if !selection.is_empty() {
            self.send(Select { child_ids: Some(ids(&selection)), ..Select::default() })?;
        }
        if let Some(shown) = &output.instance {
            self.send(Pin { child_id: None, instance_path: Some(ids(&shown.path)) })?;
        }
        if !output.is_pinned {
            self.send(Unpin {})?;
        }
        self.send(SetView {
            eye: Some(output.orbit.eye.into()),
            target: Some(output.orbit.target.into()),
            width: Some(engine.output_size.x),
            height: Some(engine.output_size.y),
        })?;
        if engine.bpm() != Document::DEFAULT_BPM {
            self.send(SetBpm { bpm: engine.bpm() })?;
        }
        self.send(SetTime { time_in_bars: Some(clock.bars()), ..SetTime::default() })?;
        let loop_in_bars =
            Some(clock.loop_range.iter().flat_map(|range| [range.start, range.end]).collect());
        self.send(SetPlayback { speed: Some(clock.speed), loop_in_bars, ..SetPlayback::default() })
    }
}
