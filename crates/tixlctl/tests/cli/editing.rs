//! Building and reading a graph from a shell.

use serde_json::json;

use crate::harness::{CUBE, Desk};

#[test]
fn add_connect_set_shot_and_undo_leave_a_clean_log() {
    let desk = Desk::with_editor();
    let baseline = desk.ok(&["graph"]);
    desk.ok(&["add", "CubeMesh", "--name", "cube"]);
    desk.ok(&["dispatch", "AddOp", r#"{"symbol":"DrawMesh","name":"draw"}"#]);
    desk.ok(&["connect", "cube", "draw.Mesh"]);
    desk.ok(&["set", "draw.Color", "#ff0000"]);
    desk.run(&["shot", "out/after.png", "--op", "draw"]).exits(0).says("160x90, content covers");
    let [red, green, blue] = desk.centre("out/after.png");
    assert!(red > 100 && green < red / 2 && blue < red / 2, "{red} {green} {blue}");
    desk.ok(&["pump", "3"]);
    (0..4).for_each(|_| _ = desk.ok(&["undo"]));
    assert_eq!(desk.ok(&["graph", "--depth", "1"]), baseline);
    assert_eq!(desk.ok(&["logs", "--since-last", "--min-level", "warn"]), "");
}

#[test]
fn the_graph_view_shows_values_wires_keys_and_states_under_handles_that_work() {
    let desk = Desk::with_cube();
    desk.ok(&["set", "cube.Center", "-1,0,0.5"]);
    desk.ok(&["key", "cube.Scale", "1", "--time", "0"]);
    desk.ok(&["key", "cube.Scale", "2.5", "--time", "2", "--interpolation", "smooth"]);
    let id = desk.json(&["add", "Add", "Input1=-2"])["childId"].take();
    let handle = &id.as_str().unwrap()[..8];
    desk.ok(&["disable", handle]);
    desk.ok(&["select", "cube"]);
    desk.ok(&["set", "draw.BlendMode", "additive"]);
    let expected = format!(
        "_agentTests: 3 operators, 1 wire; showing draw (pinned)\n\
         cube = CubeMesh Scale=keys(0s:1, 2s:2.5 Smooth) Center=[-1,0,0.5] (selected)\n\
         draw = DrawMesh Mesh<-cube.Data BlendMode=Additive\n\
         {handle} = Add Input1=-2 (disabled)\n"
    );
    desk.run(&["graph"]).says(&expected);
}

#[test]
fn a_value_is_read_by_the_type_of_its_input() {
    let desk = Desk::with_cube();
    desk.ok(&["add", "String", "--name", "text"]);
    for text in ["007", "1.50", "true", "[1, 2]", "#ff0000"] {
        assert_eq!(desk.json(&["set", "text.InputString", text])["value"], text);
    }
    assert_eq!(desk.json(&["set", "cube.Scale", "1.50"])["value"], 1.5);
    assert_eq!(
        desk.json(&["set", "cube.Segments", "[2,3,4]"])["value"],
        json!({"X": 2, "Y": 3, "Z": 4})
    );
    desk.run(&["set", "cube.Scale", "big"]).exits(1).says("INVALID_PARAM");
    let steps = br#"{"method":"renameOp","childId":"cube","name":"box"}
        {"method":"setInput","childId":"box","inputName":"Scale","value":"2.5"}"#;
    desk.run_with_input(&["batch"], steps).exits(0).says(r#""value":2.5"#);
}

#[test]
fn a_refusal_exits_1_and_is_data_under_json() {
    let desk = Desk::with_editor();
    desk.run(&["add", "CubeMehs"]).exits(1).says("NOT_FOUND").says("CubeMesh");
    desk.run(&["call", "pign"]).exits(1).says("UNKNOWN_METHOD");
    desk.run(&["--json", "dispatch", "Explode"])
        .exits(1)
        .says(r#"{"error":{"code":"UNKNOWN_ACTION""#);
}

#[test]
fn relative_paths_mean_the_callers_folder_but_text_stays_text() {
    let desk = Desk::with_cube();
    desk.ok(&["call", "screenshot", r#"{"path":"pictures/a.png"}"#]);
    let picture = desk.path("pictures/a.png").canonicalize().unwrap();
    let steps = br#"{"method":"addOp","symbolName":"LoadImage","name":"image"}
        {"method":"setInput","childId":"image","inputName":"Path","value":"pictures/a.png"}
        {"method":"screenshot","childId":"image","path":"b.png"}
        {"method":"getOutput","childId":"cube","dumpObj":"cube.obj"}"#;
    desk.run_with_input(&["batch"], steps).exits(0);
    assert_eq!(desk.centre("b.png"), desk.centre("pictures/a.png"));
    assert!(desk.path("cube.obj").exists());

    desk.ok(&[
        "dispatch",
        "AddOp",
        r#"{"symbol":"LoadImage","name":"again","inputs":{"Path":"pictures/a.png"}}"#,
    ]);
    assert_eq!(desk.json(&["graph", "again"])["children"][0]["inputs"][0]["value"], json!(picture));
    assert_eq!(desk.json(&["set", "image.Path", "assets/later.png"])["value"], "assets/later.png");
    desk.ok(&["add", "String", "--name", "text"]);
    assert_eq!(
        desk.json(&["set", "text.InputString", "pictures/a.png"])["value"],
        "pictures/a.png"
    );
}

#[test]
fn a_batch_reads_the_same_however_it_was_saved() {
    let desk = Desk::with_editor();
    let lines: Vec<String> = serde_json::from_str::<Vec<serde_json::Value>>(CUBE)
        .unwrap()
        .iter()
        .map(|step| step.to_string())
        .collect();
    let windows = format!("\u{feff}\r\n{}\r\n\r\n", lines.join("\r\n\r\n  // next\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wrapped = format!(r#"{{"method":"batch","requests":{CUBE}}}"#);
    for content in [CUBE.as_bytes(), windows.as_bytes(), &utf16, wrapped.as_bytes()] {
        desk.write("my scène.json", content);
        desk.ok(&["batch", "my scène.json"]);
        desk.run(&["graph"]).says("2 operators, 1 wire");
        desk.ok(&["undo"]);
    }
    desk.run(&["graph"]).says("0 operators");
}

#[test]
fn a_failed_batch_names_the_line_and_changes_nothing() {
    let desk = Desk::with_editor();
    desk.write("scene.jsonl", "\n{\"method\":\"addOp\",\"symbolName\":\"Add\"}\n\n{\"method\":\"deleteOp\",\"childId\":\"x\"}\n");
    desk.run(&["batch", "scene.jsonl"])
        .exits(1)
        .says("scene.jsonl:4: request 1 (deleteOp)")
        .says("NOT_FOUND");
    desk.run(&["--json", "batch", "scene.jsonl"]).exits(1).says(r#""index":1"#);
    desk.run_with_input(&["batch"], b"{\"method\":\"ping\"}\n{oops}").exits(2).says("line 2");
    desk.run_with_input(&["batch"], b"\n").exits(2).says("no requests");
    desk.run(&["graph"]).says("0 operators");
}
