//! Edits, discovery and causes.

use serde_json::Value;
use tiller_protocol::METHODS;

use crate::harness::{Editor, PARENT, json, list};

fn names(symbols: &Value) -> Vec<&str> {
    list(&symbols["symbols"]).iter().map(|symbol| symbol["name"].as_str().unwrap()).collect()
}

#[test]
fn every_action_is_one_exact_undo_step() {
    let mut editor = Editor::start();
    let input = |more: Value| {
        let mut args = json!({"childId": "a", "inputName": "Input2"});
        args.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        args
    };
    let actions = [
        ("AddOp", json!({"symbol": "Add", "name": "a", "inputs": {"Input1": 2}})),
        ("AddOp", json!({"symbol": "c160f925-0a66-4505-a569-cadd878dbb6f", "name": "x"})),
        ("AddOp", json!({"symbol": "TimeClip", "name": "clip"})),
        ("RenameOp", json!({"childId": "x", "name": "b"})),
        ("MoveOp", json!({"childId": "b", "posX": -300})),
        ("Connect", json!({"sourceChildId": "a", "targetChildId": "b"})),
        ("SetInput", input(json!({"value": 3}))),
        ("SetKeyframe", input(json!({"value": 4, "timeInBars": 1, "interpolation": "Smooth"}))),
        ("SetKeyframe", input(json!({"value": 8, "timeInSecs": 4}))),
        ("MoveKeyframe", input(json!({"timeInBars": 2, "toTimeInBars": 3}))),
        ("SetExtrapolation", input(json!({"postCurve": "Oscillate"}))),
        ("RemoveKeyframe", input(json!({"timeInBars": 1}))),
        ("DuplicateOps", json!({"childIds": ["a", "b"]})),
        ("ResetInput", input(json!({}))),
        ("SetBypass", json!({"childId": "b"})),
        ("SetDisabled", json!({"childId": "a"})),
        ("SetTimeClip", json!({"childId": "clip", "startInBars": 1, "endInBars": 9})),
        ("SetBpm", json!({"bpm": 90})),
        ("Layout", json!({})),
        ("AddInput", json!({"name": "Amount", "type": "Float", "default": 0.5})),
        ("AddOutput", json!({"name": "Total", "type": "float"})),
        (
            "Connect",
            json!({"sourceChildId": PARENT, "sourceOutput": "Amount", "targetChildId": "a"}),
        ),
        ("Connect", json!({"sourceChildId": "b", "targetChildId": PARENT, "targetInput": "Total"})),
        ("Disconnect", json!({"targetChildId": "b"})),
        (
            "CombineOps",
            json!({"childIds": ["a"], "symbolName": "Part", "name": "part", "description": "A part."}),
        ),
        ("RemoveInput", json!({"name": "Amount"})),
        ("RemoveOutput", json!({"name": "Total"})),
        ("DeleteOp", json!({"childId": "b"})),
    ];
    let state = |editor: &mut Editor| {
        (
            editor.call("getGraphState", json!({"depth": 9})),
            editor.call("getContext", json!({}))["time"]["bpm"].take(),
        )
    };
    let mut states = vec![state(&mut editor)];
    for (index, (action, args)) in actions.iter().enumerate() {
        let result = editor.call("dispatch", json!({"action": action, "args": args}));
        assert_eq!(result["commandId"], index + 1, "{action}");
        states.push(state(&mut editor));
        assert_ne!(states[index], states[index + 1], "{action} changed nothing");
    }
    for expected in states.iter().rev().skip(1) {
        editor.call("undo", json!({}));
        assert_eq!(state(&mut editor), *expected);
    }
    for expected in &states[1..] {
        editor.call("redo", json!({}));
        assert_eq!(state(&mut editor), *expected);
    }
}

#[test]
fn every_declared_method_is_served() {
    let served = Editor::start().call("getVersion", json!({}))["methods"].take();
    let missing: Vec<_> = METHODS
        .iter()
        .map(|it| it.name)
        .filter(|name| !list(&served).contains(&json!(name)))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn values_come_back_as_stored_in_tixls_encoding() {
    let mut editor = Editor::start();
    let id = editor.add("DrawMesh", "draw", json!({}));
    assert_eq!(
        editor.set("draw.color", json!("#ff000000"))["value"],
        json!({"X": 1.0, "Y": 0.0, "Z": 0.0, "W": 0.0})
    );
    assert_eq!(editor.set("draw.Culling", json!("none"))["value"], "None");
    assert_eq!(editor.set(&format!("{}.BlendMode", &id[..8]), json!("additive"))["value"], 1);
    editor.set(&format!("{}.AlphaCutOff", id.to_uppercase()), json!(0));
    let inputs = editor.graph()["children"][0]["inputs"].take();
    let set: Vec<_> = list(&inputs)
        .iter()
        .map(|input| (input["name"].as_str().unwrap(), &input["isDefault"]))
        .collect();
    assert_eq!(
        set,
        ["Color", "AlphaCutOff", "BlendMode", "Culling"].map(|name| (name, &json!(false)))
    );
    let all =
        editor.call("getGraphState", json!({"includeDefaults": true}))["children"][0]["inputs"]
            .take();
    assert_eq!(
        (&all[0]["name"], &all[0]["isDefault"], &all[0]["value"]),
        (&json!("Mesh"), &json!(true), &Value::Null)
    );
}

#[test]
fn deleting_the_selection_joins_the_wires_through_it() {
    let mut editor = Editor::start();
    for name in ["a", "b", "c"] {
        editor.add("Add", name, json!({"Input2": 1}));
    }
    editor.wire("a", "b");
    editor.wire("b", "c");
    editor.call("select", json!({"childId": "b"}));
    assert_eq!(editor.call("deleteSelection", json!({}))["deleted"], true);
    assert_eq!(editor.output("c"), 2.0);
    assert_eq!(editor.call("deleteSelection", json!({}))["deleted"], false);
    editor.call("undo", json!({}));
    assert_eq!(editor.output("c"), 3.0);
}

#[test]
fn searching_ranks_names_first_and_forgives_typos() {
    let mut editor = Editor::start();
    for (query, best) in [
        ("blur", "Blur"),
        ("cube mesh", "CubeMesh"),
        ("gltf", "LoadGltfScene"),
        ("fade in with easing", "Ease"),
        ("and", "And"),
        ("trnasform", "Transform"),
        ("drwmsh", "DrawMesh"),
    ] {
        assert_eq!(names(&editor.call("listSymbols", json!({"query": query})))[0], best);
    }
    assert_eq!(editor.call("listSymbols", json!({"query": "qqqqzz"}))["total"], 0);
    editor.add("Add", "a", json!({}));
    editor.call(
        "combineOps",
        json!({"childIds": ["a"], "symbolName": "Mine", "description": "Feeds the zebra."}),
    );
    assert_eq!(
        names(&editor.call("listSymbols", json!({"query": "zebra", "maxCount": 1}))),
        ["Mine"]
    );

    let symbol = editor.call("getSymbol", json!({"symbolName": "drawmesh"}));
    let culling = list(&symbol["inputs"]).iter().find(|input| input["name"] == "Culling").unwrap();
    assert!(
        culling["default"] == "Back"
            && list(&culling["choices"]).iter().any(|choice| choice["name"] == "Front")
    );
}

#[test]
fn the_log_gives_what_a_command_caused() {
    let mut editor = Editor::start();
    let load = editor.add("LoadImage", "load", json!({}));
    editor.pin("load");
    let missing = editor.set("load.Path", json!("gone.png"))["commandId"].take();
    editor.add("Add", "a", json!({}));
    editor.add("Add", "b", json!({}));
    let quiet = editor.wire("a", "b")["commandId"].take();
    let overridden = editor.set("b.Input1", json!(1))["commandId"].take();

    let mut caused = |command: &Value| {
        editor.call("getLogTail", json!({"commandId": command}))["entries"].take()
    };
    let entries = caused(&missing);
    let [entry] = list(&entries) else { panic!("{entries}") };
    assert!(entry["message"].as_str().unwrap().contains("gone.png"));
    assert_eq!(
        (&entry["sourceId"], &entry["commandId"], &entry["originCommand"]),
        (&json!(load), &missing, &missing)
    );
    assert_eq!(caused(&quiet), json!([]));
    assert_eq!(caused(&overridden)[0]["level"], "Warning");

    editor.pump(5);
    assert_eq!(editor.log("error").len(), 1);
    assert_eq!(editor.graph()["children"][0]["status"], "Error");
}

#[test]
fn a_chain_of_thirty_thousand_builds_evaluates_saves_and_undoes() {
    const LENGTH: usize = 30_000;
    let mut editor = Editor::start();
    editor.client.set_timeout(std::time::Duration::from_secs(600));
    let mut requests = Vec::new();
    for index in 0..LENGTH {
        requests.push(json!({"method": "addOp", "symbolName": "Add", "name": format!("n{index}"), "inputs": {"Input2": 1}}));
        if let Some(previous) = index.checked_sub(1) {
            requests.push(json!({"method": "connect", "sourceChildId": format!("n{previous}"), "targetChildId": format!("n{index}")}));
        }
    }
    editor.call("batch", json!({"requests": requests}));
    let last = format!("n{}", LENGTH - 1);
    editor.set("n0.Input1", json!(5));
    assert_eq!(editor.output(&last), LENGTH as f64 + 5.0);
    editor.fails("connect", json!({"sourceChildId": last, "targetChildId": "n0"}), "CYCLE");
    assert_eq!(editor.call("diagnose", json!({"childId": last}))["findings"], json!([]));
    editor.call("save", json!({}));
    editor.call("undo", json!({}));
    assert_eq!(editor.output(&last), LENGTH as f64);
    assert_eq!(editor.call("undo", json!({}))["canUndo"], false);
    assert_eq!(editor.graph()["children"], json!([]));
}
