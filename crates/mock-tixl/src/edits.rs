//! The methods that change a graph.

use serde_json::{Value, json};
use uuid::Uuid;

use crate::editor::Editor;
use crate::graph::{Child, Graph, Wire};
use crate::library::{SYMBOLS, Symbol};
use crate::params::{Failure, Outcome, Params, fail, not_found};

const ROW_HEIGHT: f64 = 225.0;

impl Editor {
    pub fn edit(
        &mut self,
        params: &Params<'_>,
        change: impl FnOnce(&mut Graph, &Params<'_>) -> Outcome,
    ) -> Outcome {
        let index = self.composition(params)?;
        let before = self.projects[index].graph.clone();
        let result = change(&mut self.projects[index].graph, params)?;
        self.undo.push((index, before));
        self.redo.clear();
        self.structure_version += 1;
        self.frames.disturb();
        Ok(result)
    }

    pub fn step_history(&mut self, back: bool) -> Value {
        let (from, to) =
            if back { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        if let Some((index, graph)) = from.pop() {
            to.push((index, std::mem::replace(&mut self.projects[index].graph, graph)));
            self.structure_version += 1;
            self.frames.disturb();
        }
        json!({ "canUndo": !self.undo.is_empty(), "canRedo": !self.redo.is_empty() })
    }

    pub fn connect(&mut self, params: &Params<'_>) -> Outcome {
        let (project, index) =
            (self.composition(params)?, params.number("multiInputIndex")?.unwrap_or(0.0));
        let graph = &mut self.projects[project].graph;
        let wire = graph.wire(params)?;
        let into_slot = |other: &Wire| (other.target, other.input) == (wire.target, wire.input);
        if graph.child(Some(wire.target))?.symbol.inputs[wire.input].name != "Commands" {
            // Before the undo step is taken, so that undo forgets the old wire.
            graph.wires.retain(|other| !into_slot(other));
        }
        let mut places: Vec<usize> =
            (0..graph.wires.len()).filter(|&at| into_slot(&graph.wires[at])).collect();
        places.push(graph.wires.len());
        let place = places.get(index as usize).filter(|_| index >= 0.0);
        if place.is_none() {
            self.write_log("Error", "The multi-input index is out of range", None);
        }
        self.edit(params, |graph, _| {
            if let Some(&place) = place {
                graph.wires.insert(place, wire);
            }
            Ok(json!({}))
        })
    }
}

impl Graph {
    pub fn add(&mut self, params: &Params<'_>) -> Outcome {
        let symbol_id = match params.guid("symbolId") {
            Some(id) => id,
            None => symbol_named(params.required("symbolName")?)?.id,
        };
        let along = |axis: usize| self.children.iter().map(move |child| child.position[axis]);
        let position = match (params.number("posX")?, params.number("posY")?) {
            (None, None) => {
                [along(0).reduce(f64::min), along(1).reduce(f64::max).map(|y| y + ROW_HEIGHT)]
            }
            (x, y) => [x, y],
        };
        let (id, position) = (Uuid::new_v4(), position.map(Option::unwrap_or_default));
        if let Some(symbol) = SYMBOLS.iter().find(|symbol| symbol.id == symbol_id) {
            self.children.push(Child {
                id,
                symbol,
                position,
                values: vec![None; symbol.inputs.len()],
                bypassed: false,
            });
        }
        Ok(json!({ "childId": id, "symbolId": symbol_id }))
    }

    pub fn delete(&mut self, params: &Params<'_>) -> Outcome {
        let id = self.child(params.guid("childId"))?.id;
        self.children.retain(|child| child.id != id);
        self.wires.retain(|wire| wire.source != id && wire.target != id);
        Ok(json!({}))
    }

    pub fn set_input(&mut self, params: &Params<'_>) -> Outcome {
        let child = self.child_mut(params.guid("childId"))?;
        let key = params.guid("inputId").and(params.text("inputId")).or(params.text("inputName"));
        let index =
            key.and_then(|key| child.symbol.input(key)).ok_or_else(|| not_found("input"))?;
        let Some(value) = params.0.get("value") else { return fail("MISSING_PARAM", "value") };
        let slot = &child.symbol.inputs[index];
        child.values[index] = Some(
            slot.ty.decode(value).ok_or_else(|| Failure("INVALID_PARAM", "value".to_owned()))?,
        );
        Ok(json!({ "input": slot.name }))
    }

    pub fn set_bypass(&mut self, params: &Params<'_>) -> Outcome {
        let id = params.guid("childId");
        let is_wired = self.wires.iter().any(|wire| Some(wire.source) == id);
        let child = self.child_mut(id)?;
        if child.symbol.inputs.first().map(|slot| slot.ty) != Some(child.symbol.output.ty) {
            return fail("NOT_BYPASSABLE", child.symbol.name);
        }
        child.bypassed = params.flag("bypassed")?.unwrap_or(true) && is_wired;
        Ok(json!({ "bypassed": child.bypassed }))
    }

    fn wire(&self, params: &Params<'_>) -> Outcome<Wire> {
        let (source, target) =
            (self.child(params.guid("sourceChildId"))?, self.child(params.guid("targetChildId"))?);
        if params
            .text("sourceOutput")
            .is_some_and(|key| !source.symbol.is_called(&source.symbol.output, key))
        {
            return Err(not_found("output"));
        }
        let input = params
            .text("targetInput")
            .map_or(Some(0), |key| target.symbol.input(key))
            .unwrap_or(usize::MAX);
        let takes = target.symbol.inputs.get(input).ok_or_else(|| not_found("input"))?.ty;
        if takes != source.symbol.output.ty {
            return fail("TYPE_MISMATCH", format!("{:?} into {takes:?}", source.symbol.output.ty));
        }
        if self.upstream(source.id).contains(&target.id) {
            return fail("CYCLE", "the wire would close a loop");
        }
        Ok(Wire { source: source.id, target: target.id, input })
    }
}

fn symbol_named(name: &str) -> Outcome<&'static Symbol> {
    match SYMBOLS.iter().filter(|symbol| symbol.name.eq_ignore_ascii_case(name)).collect::<Vec<_>>()
        [..]
    {
        [] => Err(not_found("symbol")),
        [only] => Ok(only),
        ref several => fail(
            "AMBIGUOUS",
            several.iter().map(|s| format!("{} {}; ", s.name, s.id)).collect::<String>(),
        ),
    }
}
