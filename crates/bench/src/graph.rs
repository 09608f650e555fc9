//! The requests that build graphs.

use serde_json::{Map, Value, json};

pub fn set(child: &str, input: &str, value: impl Into<Value>) -> Value {
    json!({"method": "setInput", "childId": child, "inputName": input, "value": value.into()})
}

pub fn wire(source: &str, target: &str, input: &str) -> Value {
    json!({"method": "connect", "sourceChildId": source, "targetChildId": target, "targetInput": input})
}

pub fn batch(requests: Vec<Value>) -> Value {
    json!({"method": "batch", "requests": requests})
}

/// Adds the requests for an operator that is written as in a cue, `{"op": SYMBOL, INPUT: VALUE or OPERATOR}`.
/// What is wired into it is called `name/Input`.
pub fn add_tree(name: &str, tree: &Value, requests: &mut Vec<Value>) {
    let inputs = tree
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| key.starts_with(char::is_uppercase));
    let (wired, typed): (Vec<_>, Vec<_>) = inputs.partition(|(_, value)| value.get("op").is_some());
    let typed: Map<_, _> =
        typed.into_iter().map(|(input, value)| (input.clone(), value.clone())).collect();
    requests
        .push(json!({"method": "addOp", "symbolName": tree["op"], "name": name, "inputs": typed}));
    for (input, source) in wired {
        let source_name = format!("{name}/{input}");
        add_tree(&source_name, source, requests);
        let mut request = wire(&source_name, name, input);
        request["sourceOutput"] = source["output"].clone();
        requests.push(request);
    }
}

pub fn cube() -> Value {
    json!({"op": "DrawMesh", "Mesh": {"op": "CubeMesh"}})
}

/// The name of an operator in a chain.
pub fn link(index: usize) -> String {
    format!("n{index}")
}

/// Operators that each add 1 to their first input.
pub fn chain_links(count: usize) -> Vec<Value> {
    let add = |index| json!({"method": "addOp", "symbolName": "Add", "name": link(index), "inputs": {"Input2": 1}});
    (0..count).map(add).collect()
}

/// The wires between them, from the first to the last.
pub fn chain_wires(count: usize) -> Vec<Value> {
    (1..count).map(|index| wire(&link(index - 1), &link(index), "Input1")).collect()
}

pub fn chain(count: usize) -> Vec<Value> {
    [chain_links(count), chain_wires(count)].concat()
}
