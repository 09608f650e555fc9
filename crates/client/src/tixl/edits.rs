//! Edits and controls for TiXL.

use serde_json::{Value, json};
use tiller_protocol::{
    self as protocol, AddOp, Batch, ChildState, Connect, Connection, GraphState, Kind, MethodInfo,
    Request, Select, SetInput, SetTime, Trigger, parse_guid,
};

use super::children::{find_child, find_input};
use super::{Tixl, values};
use crate::Error;

/// TiXL sees a trigger's flank only if frames pass on both sides of it.
const FRAMES_PER_FLANK: i64 = 5;

impl Tixl<'_> {
    /// Step by step, so each is an undo step of its own.
    pub(super) fn batch(&mut self, batch: &Batch) -> Result<Value, Error> {
        let results = batch.steps().enumerate().map(|(index, step)| {
            step.map_err(Error::from).and_then(|step| self.batch_step(&step)).map_err(|error| {
                match error {
                    Error::Protocol(error) => error.at_index(index).into(),
                    other => other,
                }
            })
        });
        let results: Vec<Value> = results.collect::<Result<_, _>>()?;
        if batch.dry_run {
            self.roll_back()?;
        }
        Ok(json!({"results": results}))
    }

    fn batch_step(&mut self, step: &Request<'_>) -> Result<Value, Error> {
        let method = step.method()?;
        if MethodInfo::find(method).is_some_and(|info| info.kind == Kind::Control) {
            return Err(protocol::Error::invalid_param(format!(
                "A batch takes edits and reads, not '{method}'."
            ))
            .into());
        }
        self.serve(step)
    }

    /// The graph as the last step left it, if that edited it, or else as TiXL gives it.
    fn graph_to_edit(&mut self, composition: &Option<String>) -> Result<GraphState, Error> {
        match self.edited.take() {
            Some((edited, graph)) if edited == *composition => Ok(graph),
            _ => self.graph(composition.as_deref()),
        }
    }

    pub(super) fn add_op(&mut self, mut add: AddOp) -> Result<Value, Error> {
        let (name, inputs) = (add.name.take(), std::mem::take(&mut add.inputs));
        let edited = self.edited.take().filter(|(edited, _)| *edited == add.composition_id);
        let result = self.forward(&add)?;
        let child_id = result["childId"].as_str().unwrap_or_default();
        self.names.extend(parse_guid(child_id).zip(name.clone()));
        // Another operator of its kind tells its slots.
        self.edited = edited.and_then(|(composition, mut graph)| {
            let kind = parse_guid(result["symbolId"].as_str()?)?;
            let like = graph.children.iter().find(|child| child.symbol_id == kind)?.clone();
            graph.children.push(ChildState { child_id: parse_guid(child_id)?, name, ..like });
            Some((composition, graph))
        });
        // For an unknown symbol id TiXL reports a child that does not exist.
        if let Some(symbol) = &add.symbol_id {
            let graph = self.graph_to_edit(&add.composition_id)?;
            if find_child(&graph, child_id).is_err() {
                return Err(protocol::Error::not_found(format!(
                    "No symbol has the id '{symbol}'."
                ))
                .into());
            }
            self.edited = Some((add.composition_id.clone(), graph));
        }
        for (input, value) in inputs {
            let (child_id, composition_id) = (child_id.to_owned(), add.composition_id.clone());
            self.set_input(SetInput {
                child_id,
                input_name: Some(input),
                input_id: None,
                value,
                composition_id,
            })?;
        }
        Ok(result)
    }

    pub(super) fn connect(&mut self, mut connect: Connect) -> Result<Value, Error> {
        let mut graph = self.graph_to_edit(&connect.composition_id)?;
        if [&connect.source_child_id, &connect.target_child_id]
            .iter()
            .any(|key| parse_guid(key).is_some_and(|id| id.is_nil()))
        {
            return Err(self.lacks("a way to wire a composition's own slots"));
        }
        let (source, target) = (
            find_child(&graph, &connect.source_child_id)?,
            find_child(&graph, &connect.target_child_id)?,
        );
        let input = find_input(target, connect.target_input.as_deref())?;
        let wires = graph
            .connections
            .iter()
            .filter(|wire| wire.target_parent_or_child_id == target.child_id);
        let count = i32::try_from(wires.filter(|wire| wire.target_slot_id == input.id).count())
            .unwrap_or(i32::MAX);
        connect.multi_input_index = match connect.multi_input_index {
            Some(-1) => Some(count),
            // TiXL would report success and make no wire.
            Some(index) if !(0..=count).contains(&index) => {
                return Err(protocol::Error::invalid_param(format!(
                    "'multiInputIndex' must be from -1 to {count}."
                ))
                .into());
            }
            index => index,
        };
        connect.source_child_id = source.child_id.to_string();
        connect.target_child_id = target.child_id.to_string();
        let result = self.forward(&connect)?;
        let (target_parent_or_child_id, target_slot_id) = (target.child_id, input.id);
        // Only TiXL knows whether a second wire joined the first or replaced it. If it took the first away, index 1
        // was past the end, and it made no wire.
        if count == 1 && connect.multi_input_index == Some(1) {
            let wires = self.graph_to_edit(&connect.composition_id)?.connections;
            let ends_there = |wire: &Connection| {
                (wire.target_parent_or_child_id, wire.target_slot_id)
                    == (target_parent_or_child_id, target_slot_id)
            };
            if !wires.iter().any(ends_there) {
                return self.forward(&Connect { multi_input_index: Some(0), ..connect });
            }
        } else if count != 1 {
            graph.connections.push(Connection {
                target_parent_or_child_id,
                target_slot_id,
                ..Default::default()
            });
            self.edited = Some((connect.composition_id, graph));
        }
        Ok(result)
    }

    pub(super) fn set_input(&mut self, mut set: SetInput) -> Result<Value, Error> {
        let graph = self.graph_to_edit(&set.composition_id)?;
        let child = find_child(&graph, &set.child_id)?;
        if let Some(key) = set.input_id.as_deref().or(set.input_name.as_deref()) {
            let input = find_input(child, Some(key))?;
            set.value = values::spell_out(set.value, &input.value).map_err(|expected| {
                protocol::Error::invalid_param(format!("'{}' takes {expected}.", input.name))
            })?;
        }
        set.child_id = child.child_id.to_string();
        let result = self.forward(&set)?;
        self.edited = Some((set.composition_id, graph));
        Ok(result)
    }

    pub(super) fn trigger(&mut self, trigger: Trigger) -> Result<Value, Error> {
        let Trigger { child_id, input_name, input_id, composition_id } = trigger;
        let set = SetInput { child_id, input_name, input_id, composition_id, value: Value::Null };
        for value in [false, true] {
            self.set_input(SetInput { value: value.into(), ..set.clone() })?;
            self.pump(FRAMES_PER_FLANK)?;
        }
        self.set_input(SetInput { value: false.into(), ..set })?;
        Ok(json!({}))
    }

    pub(super) fn select(&mut self, mut select: Select) -> Result<Value, Error> {
        if select.child_id.is_none() && select.child_ids.as_ref().is_some_and(|ids| ids.len() == 1)
        {
            select.child_id = select.child_ids.take().and_then(|mut ids| ids.pop());
        }
        if select.add || select.child_ids.is_some() {
            self.require_later("the parameters 'childIds' and 'add' of the method 'select'")?;
        }
        self.resolve(
            None,
            select.child_id.iter_mut().chain(select.child_ids.iter_mut().flatten()),
        )?;
        self.forward(&select)
    }

    pub(super) fn set_time(&mut self, time: SetTime) -> Result<Value, Error> {
        self.forward(&SetTime {
            time_in_secs: time.time_in_secs.or(time.seconds),
            seconds: None,
            ..time
        })
    }
}
