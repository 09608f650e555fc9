//! The methods that only read.

use serde_json::{Value, json};

use crate::editor::{BPM, Editor, SECONDS_PER_BAR};
use crate::graph::{Child, Graph, Wire};
use crate::library::Type;
use crate::params::{Outcome, Params, fail, not_found};

const LOG_CAPACITY: usize = 4096;

impl Editor {
    pub fn log_tail(&self, params: &Params<'_>) -> Outcome {
        let since = params.number("sinceSeq")?.unwrap_or(-1.0);
        let count = params.number("maxCount")?.unwrap_or(200.0) as usize;
        let rank = |level: &str| match &*level.to_lowercase() {
            "info" => 1,
            "warn" | "warning" => 2,
            "error" => 3,
            _ => 0,
        };
        let least = rank(params.text("minLevel").unwrap_or_default());
        let oldest = self.log.len().saturating_sub(LOG_CAPACITY);
        let first =
            if since < 0.0 { self.log.len().saturating_sub(count) } else { (since + 1.0) as usize };
        let kept = self.log.iter().skip(first.max(oldest));
        let entries: Vec<_> = kept
            .filter(|entry| entry["level"].as_str().map(rank) >= Some(least))
            .take(count)
            .collect();
        Ok(
            json!({ "entries": entries, "latestSeq": self.log.len() - 1, "oldestAvailableSeq": oldest }),
        )
    }

    pub fn context(&self) -> Value {
        let mut context = json!({
            "hasOpenProject": self.open.is_some(),
            "time": {
                "timeInBars": self.bars,
                "timeInSecs": self.bars * SECONDS_PER_BAR,
                "playbackSpeed": self.speed,
                "isPlaying": self.speed.abs() > 0.001,
                "bpm": BPM,
            },
            "outputView": { "isPinned": self.pinned.is_some() },
        });
        let Some(project) = self.open.map(|index| &self.projects[index]) else { return context };
        let selected = project.graph.child(self.selected).into_iter();
        context["compositionSymbolId"] = json!(project.id);
        context["compositionName"] = json!(project.name);
        context["compositionPath"] = json!([]);
        context["selectedChildren"] = selected
            .map(|child| json!({ "childId": child.id, "name": child.symbol.name }))
            .collect();
        if let Ok(Child { id, symbol, .. }) = project.graph.child(self.pinned.or(self.selected)) {
            context["outputView"] = json!({ "isPinned": self.pinned.is_some(), "childId": id, "symbolName": symbol.name, "path": [symbol.name] });
        }
        context
    }

    pub fn graph_state(&self, params: &Params<'_>) -> Outcome {
        if params.text("compositionId").is_some() && params.guid("compositionId").is_none() {
            return fail("INVALID_PARAM", "compositionId");
        }
        let project = &self.projects[self.composition(params)?];
        let (graph, defaults) = (&project.graph, params.flag("includeDefaults")?.unwrap_or(false));
        Ok(json!({
            "symbolId": project.id,
            "symbolName": project.name,
            "children": graph.children.iter().map(|child| child_state(child, defaults)).collect::<Value>(),
            "connections": graph.wires.iter().map(|wire| connection(graph, wire)).collect::<Outcome>()?,
        }))
    }

    pub fn output(&mut self, params: &Params<'_>) -> Outcome {
        let graph = &self.projects[self.open.ok_or_else(|| not_found("project"))?].graph;
        // Anything but an id means the root, which has no outputs here.
        let child =
            graph.child(Some(params.guid("childId").ok_or_else(|| not_found("output"))?))?;
        let (id, symbol, slot) = (child.id, child.symbol, &child.symbol.output);
        if params
            .text("outputId")
            .or(params.text("outputName"))
            .is_some_and(|key| !symbol.is_called(slot, key))
        {
            return Err(not_found("output"));
        }
        if params.flag("update")? == Some(true) {
            self.cache.insert(id, graph.evaluate(child));
            self.write_log("Debug", "Updated an output for getOutput", None);
        }
        let cached = self.cache.get(&id).cloned().unwrap_or_else(|| slot.default_value());
        let value = match slot.ty {
            Type::Single | Type::Boolean | Type::String => cached,
            Type::Vector3 | Type::Vector4 => {
                slot.ty.parts().iter().map(|key| cached[key].clone()).collect()
            }
            _ => Value::Null,
        };
        Ok(
            json!({ "outputId": symbol.slot_id(slot), "valueType": format!("{:?}", slot.ty), "value": value }),
        )
    }
}

pub fn metrics() -> Value {
    json!({
        "frameDeltaSeconds": 1.0 / 60.0,
        "fps": 60.0,
        "gcTotalMemoryMb": 512.25,
        "renderStats": { "Triangles": 12, "DrawCalls": 1 },
        "gpuMemory": { "currentUsageMb": 300.5, "budgetMb": 8000.0 },
    })
}

fn child_state(child: &Child, defaults: bool) -> Value {
    let Child { id, symbol, position: [x, y], values, bypassed } = child;
    let listed =
        symbol.inputs.iter().enumerate().filter(|(index, _)| defaults || values[*index].is_some());
    let inputs = listed.map(|(index, slot)| {
        json!({ "id": symbol.slot_id(slot), "name": slot.name, "isDefault": values[index].is_none(), "value": child.value(index) })
    });
    let mut state = json!({ "childId": id, "symbolId": symbol.id, "symbolName": symbol.name, "posX": x, "posY": y });
    state["inputs"] = inputs.collect();
    if *bypassed {
        state["isBypassed"] = json!(true);
    }
    state
}

fn connection(graph: &Graph, wire: &Wire) -> Outcome {
    let (source, target) =
        (graph.child(Some(wire.source))?.symbol, graph.child(Some(wire.target))?.symbol);
    Ok(json!({
        "sourceParentOrChildId": wire.source,
        "sourceSlotId": source.slot_id(&source.output),
        "targetParentOrChildId": wire.target,
        "targetSlotId": target.slot_id(&target.inputs[wire.input]),
    }))
}
