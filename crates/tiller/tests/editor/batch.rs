//! Batches: all or nothing, and one undo step.

use crate::harness::{Editor, json, list};

#[test]
fn a_scene_is_one_request_one_command_and_one_undo_step() {
    let mut editor = Editor::start();
    let empty = editor.graph();
    let done = editor.call("batch", json!({"requests": [
        {"method": "addOp", "symbolName": "CubeMesh", "name": "cube"},
        {"method": "dispatch", "action": "AddOp", "args": {"symbol": "DrawMesh", "name": "draw"}},
        {"method": "connect", "sourceChildId": "cube", "targetChildId": "draw"},
        {"method": "getOutput", "childId": "cube"},
        {"method": "screenshot", "childId": "draw"},
    ]}));
    let results = list(&done["results"]);
    assert!(results[..3].iter().all(|result| result["commandId"] == done["commandId"]));
    assert_eq!(results[3]["value"]["faceCount"], 12);
    assert!(results[4]["stats"]["coverage"].as_f64().unwrap() > 0.1);
    editor.call("batch", json!({"requests": [{"method": "getGraphState"}]}));
    assert_eq!(editor.call("undo", json!({}))["canUndo"], false);
    assert_eq!(editor.graph(), empty);
}

#[test]
fn a_failed_or_dry_batch_leaves_no_trace() {
    let mut editor = Editor::start();
    editor.add("Add", "sum", json!({"Input1": 1}));
    editor.add("CountInt", "count", json!({"TriggerIncrement": false, "OnlyCountChanges": true}));
    editor.set("sum.Input2", json!(9));
    editor.call("undo", json!({}));
    let before = (editor.graph(), editor.call("getStructureVersion", json!({})));
    let steps = |last| {
        json!([
            {"method": "setInput", "childId": "sum", "inputName": "Input1", "value": 7},
            {"method": "getOutput", "childId": "sum"},
            {"method": "trigger", "childId": "count", "inputName": "TriggerIncrement"},
            {"method": "deleteOp", "childId": "sum"},
            last,
        ])
    };
    for (last, code) in [
        (json!({"method": "deleteOp", "childId": "sum"}), "NOT_FOUND"),
        (json!({"method": "save"}), "INVALID_PARAM"),
        (json!({"method": "batch", "requests": []}), "INVALID_PARAM"),
        (
            json!({"method": "dispatch", "action": "Batch", "args": {"requests": []}}),
            "INVALID_PARAM",
        ),
        (json!({"method": "nothing"}), "UNKNOWN_METHOD"),
        (json!(3), "INVALID_PARAM"),
    ] {
        assert_eq!(editor.fails("batch", json!({"requests": steps(last)}), code).index, Some(4));
    }
    let dry =
        editor.call("batch", json!({"requests": steps(json!({"method": "ping"})), "dryRun": true}));
    assert_eq!(dry["results"][1]["value"], 7.0);

    assert_eq!((editor.graph(), editor.call("getStructureVersion", json!({}))), before);
    assert_eq!((editor.output("sum"), editor.output("count")), (json!(1.0), json!(0)));
    assert_eq!(editor.call("getContext", json!({}))["canRedo"], true);
    editor.crash_and_restart();
    assert_eq!(editor.graph(), before.0);
}

#[test]
fn the_canvas_shows_a_batch_from_within_and_not_after_it_fails() {
    let mut editor = Editor::start();
    let shows = |state: &serde_json::Value| state.to_string().contains("fleeting");
    let add = json!({"method": "addOp", "symbolName": "Value", "name": "fleeting"});
    assert!(!shows(&editor.call("getUiState", json!({}))));
    let requests = json!([add, {"method": "getUiState"}]);
    assert!(shows(&editor.call("batch", json!({"requests": requests, "dryRun": true}))));
    assert!(!shows(&editor.call("getUiState", json!({}))));
}
