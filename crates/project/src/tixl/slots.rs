//! The types of a graph's own slots where no `.cs` file declares them.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value as Json;
use tiller_graph::{Catalog, ChildId, InputDef, Origin, Signature, SlotId, SymbolId, Type, Usage};

use super::csharp::type_named;
use super::graph_file::GraphFile;

type Files = BTreeMap<SymbolId, GraphFile>;

/// One end of a wire, as a slot of an operator.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct End {
    operator: SymbolId,
    slot: SlotId,
    is_input: bool,
}

/// Gives each slot the type of what it is wired to, inside or on a use of the graph. Where that is not known, an
/// input takes the type of a value stored on it, or else of its default.
pub(super) fn infer(files: &mut Files, catalog: &dyn Catalog) {
    let links = links(files);
    spread(files, catalog, &links);
    for (end, ty) in stated_types(files).into_iter().chain(default_types(files)) {
        adopt(files, end, &InputDef::new("", ty));
    }
    spread(files, catalog, &links);
    for file in files.values_mut() {
        for input in &mut file.signature.inputs {
            let stated = file
                .defaults
                .get(&input.id)
                .and_then(|json| input.decode_from(json, Origin::Tixl).ok());
            input.default = stated.unwrap_or_else(|| input.ty.default_value());
        }
    }
}

/// The two ends of every wire, and on the way: an input that takes several wires anywhere is a multi-input.
fn links(files: &mut Files) -> Vec<[End; 2]> {
    let (mut links, mut multi) = (Vec::new(), Vec::new());
    for (id, file) in &*files {
        let operators: HashMap<_, _> =
            file.children.iter().map(|entry| (entry.child.id, entry.child.symbol)).collect();
        let end = |child: ChildId, slot, is_target: bool| match child {
            ChildId::PARENT => Some(End { operator: *id, slot, is_input: !is_target }),
            _ => Some(End { operator: *operators.get(&child)?, slot, is_input: is_target }),
        };
        let mut wired = HashSet::new();
        for wire in &file.wires {
            let ends = end(wire.source.child, wire.source.slot, false).zip(end(
                wire.target.child,
                wire.target.slot,
                true,
            ));
            let Some((source, target)) = ends else { continue };
            links.push([source, target]);
            multi.extend((!wired.insert(wire.target) && target.is_input).then_some(target));
        }
    }
    for end in multi {
        let inputs = files
            .get_mut(&end.operator)
            .filter(|it| !it.is_declared)
            .map(|it| &mut it.signature.inputs);
        inputs
            .into_iter()
            .flatten()
            .filter(|input| input.id == end.slot)
            .for_each(|input| input.multi = true);
    }
    links
}

/// Carries known types along wires until nothing changes.
fn spread(files: &mut Files, catalog: &dyn Catalog, links: &[[End; 2]]) {
    let both_ways = links.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    let mut open: Vec<(End, End)> =
        both_ways.filter(|(end, _)| files.contains_key(&end.operator)).collect();
    loop {
        let before = open.len();
        open.retain(|&(end, other)| {
            let graph = files.get(&other.operator).map(|file| &file.signature);
            let model = graph
                .or_else(|| catalog.signature(other.operator))
                .and_then(|it| model_of(it, other));
            model.map(|model| adopt(files, end, &model)).is_none()
        });
        if open.len() == before {
            return;
        }
    }
}

/// A slot of known type, as an input.
fn model_of(signature: &Signature, end: End) -> Option<InputDef> {
    let model = match end.is_input {
        true => signature.input(end.slot)?.clone(),
        false => InputDef::new("", signature.output(end.slot)?.ty),
    };
    (model.ty != Type::Unknown).then_some(model)
}

fn adopt(files: &mut Files, end: End, model: &InputDef) {
    let Some(GraphFile { signature, .. }) = files.get_mut(&end.operator) else { return };
    if !end.is_input {
        let outputs = signature
            .outputs
            .iter_mut()
            .filter(|output| output.id == end.slot && output.ty == Type::Unknown);
        return outputs.for_each(|output| output.ty = model.ty);
    }
    for input in signature.inputs.iter_mut().filter(|input| input.id == end.slot) {
        if input.ty == Type::Unknown {
            input.ty = model.ty;
        }
        if input.ty == model.ty {
            input.choices = input.choices.take().or_else(|| model.choices.clone());
            input.usage = if input.usage == Usage::Plain { model.usage } else { input.usage };
        }
    }
}

/// The types written beside stored values, each once.
fn stated_types(files: &Files) -> Vec<(End, Type)> {
    let mut seen = HashSet::new();
    let children = files
        .values()
        .flat_map(|file| &file.children)
        .filter(|it| files.contains_key(&it.child.symbol));
    let values =
        children.flat_map(|entry| entry.values.iter().map(|value| (entry.child.symbol, value)));
    let ends =
        values.map(|(operator, value)| (End { operator, slot: value.slot, is_input: true }, value));
    ends.filter(|(end, _)| seen.insert(*end))
        .map(|(end, value)| (end, type_named(&value.type_name)))
        .collect()
}

fn default_types(files: &Files) -> Vec<(End, Type)> {
    let undeclared = files.iter().filter(|(_, file)| !file.is_declared);
    let defaults = undeclared
        .flat_map(|(id, file)| file.defaults.iter().map(|(slot, json)| (*id, *slot, json)));
    defaults
        .map(|(operator, slot, json)| (End { operator, slot, is_input: true }, shape_of(json)))
        .collect()
}

/// TiXL writes every float with a decimal point, which tells it from an int.
fn shape_of(json: &Json) -> Type {
    let has = |key| json.get(key).is_some();
    match json {
        Json::Bool(_) => Type::Bool,
        Json::Number(number) if number.is_f64() => Type::Float,
        Json::Number(_) => Type::Int,
        Json::String(_) => Type::String,
        Json::Array(numbers) if numbers.len() == 16 => Type::Matrix,
        _ if has("Gradient") => Type::Gradient,
        _ if has("Curve") => Type::Curve,
        _ if has("W") => Type::Vector4,
        _ if has("Width") => Type::Int2,
        _ => match (
            has("X").then(|| shape_of(&json["X"])),
            has("Z"),
            json["Values"].get(0).map(shape_of),
        ) {
            (Some(Type::Int), false, _) => Type::Int2,
            (Some(Type::Int), true, _) => Type::Int3,
            (Some(_), false, _) => Type::Vector2,
            (Some(_), true, _) => Type::Vector3,
            (_, _, Some(Type::Float)) => Type::FloatList,
            (_, _, Some(Type::Int)) => Type::IntList,
            (_, _, Some(Type::String)) => Type::StringList,
            (_, _, Some(Type::Vector4)) => Type::Vector4List,
            _ => Type::Unknown,
        },
    }
}
