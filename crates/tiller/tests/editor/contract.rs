//! Corners of the wire contract: the order of errors, and what clients of TiXL count on.

use crate::harness::{Editor, json, list};

#[test]
fn set_input_reports_an_unknown_child_or_input_before_a_missing_value() {
    let mut editor = Editor::start();
    editor.add("Add", "sum", json!({}));
    for (child, input, code) in [
        ("x", "Input1", "NOT_FOUND"),
        ("sum", "x", "NOT_FOUND"),
        ("sum", "Input1", "MISSING_PARAM"),
    ] {
        let named = json!({"childId": child, "inputName": input});
        editor.fails("setInput", named.clone(), code);
        editor.fails("dispatch", json!({"action": "SetInput", "args": named}), code);
    }
}

#[test]
fn a_command_is_blamed_for_the_fault_of_an_operator_that_is_not_shown() {
    let mut editor = Editor::start();
    editor.add("LoadImage", "image", json!({}));
    let command = editor.set("image.Path", json!(editor.path("absent.png")))["commandId"].take();
    for _ in 0..2 {
        let tail = editor.call("getLogTail", json!({"commandId": command}));
        let [entry] = list(&tail["entries"]) else { panic!("{tail}") };
        assert!(entry["message"].as_str().unwrap().contains("absent.png"));
    }
}

#[test]
fn a_pulse_does_not_swallow_the_flank_before_it() {
    let mut editor = Editor::start();
    editor.add("CountInt", "count", json!({"TriggerIncrement": false}));
    editor.set("count.TriggerIncrement", json!(true));
    editor.call("trigger", json!({"childId": "count", "inputName": "TriggerIncrement"}));
    assert_eq!(editor.output("count"), 2);
}

#[test]
fn an_operator_made_of_code_reads_as_an_empty_graph() {
    let mut editor = Editor::start();
    let add = editor.call("addOp", json!({"symbolName": "Add"}))["symbolId"].take();
    let graph = editor.call("getGraphState", json!({"compositionId": add}));
    assert_eq!((&graph["symbolId"], &graph["children"]), (&add, &json!([])));
    editor.fails("addOp", json!({"symbolName": "Add", "compositionId": add}), "READ_ONLY");
}

#[test]
fn an_output_read_with_update_logs_one_debug_line() {
    let mut editor = Editor::start();
    editor.add("Add", "sum", json!({}));
    for update in [false, true] {
        editor.call("getOutput", json!({"childId": "sum", "update": update}));
    }
    assert_eq!(editor.log("debug").iter().filter(|line| line.contains("Add.Result")).count(), 1);
}

#[test]
fn leaving_a_project_while_its_files_are_read_logs_nothing() {
    let mut editor = Editor::start();
    editor.call("newProject", json!({"name": "Other"}));
    for name in ["Other", "_agentTests"].repeat(10) {
        editor.call("openProject", json!({"name": name}));
    }
    assert_eq!(editor.log("warning"), [""; 0]);
}
