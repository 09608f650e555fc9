//! What TiXL's own tests and its third-party clients rely on.

use std::time::Duration;

use serde_json::Value;

use crate::harness::{Editor, json, list};

fn counts(editor: &mut Editor) -> (usize, usize) {
    let graph = editor.graph();
    (list(&graph["children"]).len(), list(&graph["connections"]).len())
}

fn launched_as_tixl_does() -> Editor {
    let mut editor = Editor::start_with(|launch| launch.arg("--no-reopen"));
    editor.pump(30);
    assert_eq!(editor.call("getContext", json!({}))["hasOpenProject"], false);
    editor
}

#[test]
fn tixls_integration_tests_pass() {
    let mut editor = launched_as_tixl_does();
    assert_eq!(editor.call("getVersion", json!({}))["protocolVersion"], 1);
    editor.fails("noSuchMethod", json!({}), "UNKNOWN_METHOD");
    let metrics = editor.call("getMetrics", json!({}));
    assert!(
        metrics["frameDeltaSeconds"].as_f64().unwrap() > 0.0 && metrics.get("gpuMemory").is_some()
    );
    assert!(!list(&editor.call("getLogTail", json!({"maxCount": 5}))["entries"]).is_empty());

    for name in ["_agentTests (pixtur._agentTests)", "_agentTests"] {
        assert_eq!(
            editor.call("openProject", json!({"name": name}))["rootSymbolName"],
            "_agentTests"
        );
        editor.pump(10);
        editor.call("resetView", json!({}));
    }
    let baseline = counts(&mut editor);
    let cube = editor.call("addOp", json!({"symbolName": "CubeMesh", "posX": 0, "posY": 0}));
    let draw = editor.call("addOp", json!({"symbolName": "DrawMesh", "posX": 250, "posY": 0}));
    assert_eq!(cube["symbolId"], "c47ab830-aae7-4f8f-b67c-9119bcbaf7df");
    let (cube, draw) = (&cube["childId"], &draw["childId"]);
    let wire = json!({"sourceChildId": cube, "sourceOutput": "Data", "targetChildId": draw, "targetInput": "Mesh"});
    editor.call("connect", wire);
    let wire = editor.graph()["connections"][0].take();
    assert_eq!((&wire["sourceParentOrChildId"], &wire["targetParentOrChildId"]), (cube, draw));

    editor.call("pin", json!({"childId": draw}));
    let shoot = |editor: &mut Editor| {
        let path = editor.path("shot.png");
        editor.pump(15);
        editor.call("screenshot", json!({"path": path, "target": "output", "width": 1280}));
        std::fs::read(path).unwrap()
    };
    let before = shoot(&mut editor);
    let color = json!({"X": 1, "Y": 0.2, "Z": 0.1, "W": 1});
    editor.call("setInput", json!({"childId": draw, "inputName": "Color", "value": color}));
    assert!(before.len() > 2000 && before != shoot(&mut editor));
    assert_eq!(
        editor.call("setInput", json!({"childId": cube, "inputName": "scale", "value": 2.0}))["input"],
        "Scale"
    );

    for _ in 0..10 {
        editor.call("undo", json!({}));
        editor.pump(2);
    }
    assert_eq!(counts(&mut editor), baseline);
    assert_eq!(editor.log("error"), [""; 0]);
    editor.fails("addOp", json!({"symbolName": "NoSuchOperator"}), "NOT_FOUND");

    editor.call("shutdown", json!({}));
    assert!(editor.process.wait(Duration::from_secs(30)).unwrap().success());
}

#[test]
fn pytixl_builds_in_a_new_project_and_finds_its_edits_after_reopening() {
    let mut editor = launched_as_tixl_does();
    let created = editor.call("newProject", json!({"name": "user.demo_20270102"}));
    assert_eq!(created["displayName"], "demo_20270102 (user.demo_20270102)");
    let open = json!({"name": created["displayName"]});
    assert_eq!(editor.call("openProject", open.clone())["rootSymbolId"], created["homeSymbolId"]);
    for child in list(&editor.graph()["children"]) {
        editor.call("deleteOp", json!({"childId": child["childId"]}));
    }

    let picture = editor.path("in.png");
    image::RgbaImage::from_pixel(8, 8, image::Rgba([0, 200, 0, 255])).save(&picture).unwrap();
    let load = editor.call("addOp", json!({"symbolName": "LoadImage"}))["childId"].take();
    let blur = editor.call("addOp", json!({"symbolName": "Blur"}))["childId"].take();
    editor.call("setInput", json!({"childId": load, "inputName": "Path", "value": picture}));
    let wire = json!({"sourceChildId": load, "sourceOutput": "Texture", "targetChildId": blur, "targetInput": "Image"});
    editor.call("connect", wire);
    editor.call("openProject", open);
    assert_eq!(counts(&mut editor), (2, 1));

    assert_eq!(editor.call("select", json!({"childIds": [load, blur]}))["selectedCount"], 2);
    assert_eq!(editor.call("layoutSelection", json!({}))["changed"], true);
    editor.call("pin", json!({"childId": blur}));
    editor.pump(15);
    assert_eq!(crate::harness::centre(&editor.picture(json!({}))), [0, 200, 0, 255]);
}

#[test]
fn the_blender_bridge_reads_and_captures_over_a_connection_per_request() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.call("select", json!({"childId": "cube"}));
    let call = |method: &str, params: Value| editor.connect().call_raw(method, params).unwrap();
    let steady = || {
        let mut context = call("getContext", json!({}));
        (
            call("getStructureVersion", json!({})),
            context["selectedChildren"].take(),
            context["outputView"].take(),
        )
    };
    let before = steady();
    assert_eq!(
        (&before.2["isPinned"], &before.2["symbolName"]),
        (&json!(true), &json!("DrawMesh"))
    );

    let root = call("getContext", json!({}))["compositionSymbolId"].take();
    assert_eq!(call("getGraphState", json!({"compositionId": root}))["symbolId"], root);
    let log = call("getLogTail", json!({"maxCount": 4096}));
    call("setPlayback", json!({"playing": false}));
    call("setTime", json!({"timeInSecs": 1.234567}));
    call("pumpFrames", json!({"count": 3}));
    call("screenshot", json!({"path": editor.path("shot.png")}));

    assert!(std::fs::read(editor.path("shot.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(
        (call("getContext", json!({}))["time"]["timeInSecs"].as_f64().unwrap() - 1.234567).abs()
            < 1e-9
    );
    assert_eq!(call("getLogTail", json!({"maxCount": 4096}))["entries"][0], log["entries"][0]);
    assert_eq!(steady(), before);
    assert_eq!(editor.log("error"), [""; 0]);
}

#[test]
fn without_a_project_each_method_gives_tixls_code() {
    let mut editor = launched_as_tixl_does();
    editor.fails("getGraphState", json!({}), "NO_COMPOSITION");
    editor.fails("addOp", json!({"symbolName": "Add"}), "NO_COMPOSITION");
    editor.fails("select", json!({"childId": crate::harness::PARENT}), "NO_COMPOSITION");
    editor.fails("getOutput", json!({}), "NOT_FOUND");
    editor.fails("screenshot", json!({"path": editor.path("a.png")}), "NO_OUTPUT");
    assert_eq!(editor.call("undo", json!({})), json!({"canUndo": false, "canRedo": false}));
    assert_eq!(editor.call("setTime", json!({"timeInBars": -1.5}))["timeInSecs"], -3.0);
    assert_eq!(editor.call("getSymbol", json!({"symbolName": "add"}))["name"], "Add");
    assert!(editor.call("getContext", json!({})).get("compositionSymbolId").is_none());
}

#[test]
fn a_port_that_is_taken_ends_the_editor_with_the_reason() {
    let editor = Editor::start();
    let launch = tiller_client::Launch::new()
        .exe(env!("CARGO_BIN_EXE_tiller"))
        .projects(editor.path("other"));
    let error = launch.port(editor.process.port()).start().unwrap_err().to_string();
    assert!(
        error.contains("cannot listen on 127.0.0.1:") && error.contains("exit status: 1"),
        "{error}"
    );
}

#[test]
fn any_request_but_ping_turns_ready_into_busy() {
    let mut editor = Editor::start();
    assert_eq!(
        editor.call("setAgentState", json!({"state": "ready", "note": "done"}))["state"],
        "ready"
    );
    editor.call("ping", json!({}));
    let context = editor.call("getContext", json!({}));
    assert_eq!((&context["agentState"], &context["agentNote"]), (&json!("ready"), &json!("done")));
    assert_eq!(editor.call("getContext", json!({}))["agentState"], "busy");
    editor.fails("setAgentState", json!({"state": "asleep"}), "INVALID_PARAM");
}
