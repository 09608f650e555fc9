//! Recordings replay on a fresh editor.

use serde_json::{Value, json};

use crate::harness::Desk;

fn send(desk: &Desk, request: Value) -> Value {
    let mut client = desk.editor.as_ref().unwrap().connect().unwrap();
    client.request(&request).unwrap().into_result().unwrap()
}

fn add(desk: &Desk, symbol: &str) -> Value {
    send(desk, json!({"method": "addOp", "symbolName": symbol}))["childId"].take()
}

fn set(desk: &Desk, child: &Value, input: &str, value: Value) {
    send(desk, json!({"method": "setInput", "childId": child, "inputName": input, "value": value}));
}

/// Ends the recording, replays it where none of the editor's projects are, and returns its text.
fn replay(desk: &Desk) -> String {
    desk.run(&["record", "--stop"]).exits(0).says("a.cue");
    std::fs::create_dir(desk.path("none")).unwrap();
    desk.run(&["test", "cues", "--projects", "none"]).exits(0);
    std::fs::read_to_string(desk.path("cues/a.cue")).unwrap()
}

#[test]
fn a_session_replays_from_its_starting_state() {
    let desk = Desk::with_editor();
    let [cube, draw, text] = ["CubeMesh", "DrawMesh", "String"].map(|symbol| add(&desk, symbol));
    send(&desk, json!({"method": "connect", "sourceChildId": cube, "targetChildId": draw}));
    set(&desk, &text, "InputString", json!("${not} a variable"));
    for (component, time, value) in [(0, 0, 10), (0, 2, 80), (1, 1, 30), (1, 3, 50)] {
        let key = json!({"childId": cube, "inputName": "Rotation", "component": component, "timeInSecs": time, "value": value});
        send(&desk, json!({"method": "dispatch", "action": "SetKeyframe", "args": key}));
    }
    send(
        &desk,
        json!({"method": "removeKeyframe", "childId": cube, "inputName": "Rotation", "component": 1, "timeInSecs": 0}),
    );
    let shape =
        send(&desk, json!({"method": "combineOps", "childIds": [cube], "symbolName": "Shape"}));
    send(&desk, json!({"method": "pin", "childId": draw}));
    send(&desk, json!({"method": "setBpm", "bpm": 90}));

    desk.ok(&["record", "--start", "cues/a.cue"]);
    desk.run(&["record", "--start", "cues/b.cue"]).exits(1).says("Stop it first");
    set(&desk, &json!(draw.as_str().unwrap()[..8]), "Color", json!("#ff8000"));
    let steps = json!([{"method": "screenshot", "path": desk.path("x.png")}, {"method": "addOp", "symbolName": "Value"}]);
    let value =
        send(&desk, json!({"method": "batch", "requests": steps}))["results"][1]["childId"].take();
    let copy =
        send(&desk, json!({"method": "duplicateOps", "childIds": [value]}))["childIds"][0].take();
    set(&desk, &copy, "Float", json!(7));
    send(&desk, json!({"method": "openComposition", "symbolId": shape["symbolId"]}));
    set(&desk, &cube, "Scale", json!(0.7));
    set(&desk, &cube, "Scale", json!(0.2));
    send(&desk, json!({"method": "undo"}));
    send(&desk, json!({"method": "setView", "eye": [1, 1, 2]}));
    send(&desk, json!({"method": "setPlayback", "playing": true}));
    send(&desk, json!({"method": "pumpFrames", "count": 90}));
    let cue = replay(&desk);

    for id in [&cube, &draw, &text, &value, &copy, &shape["symbolId"]] {
        assert!(!cue.contains(&id.as_str().unwrap()[..8]), "{id} in\n{cue}");
    }
    assert!(!cue.contains("x.png") && cue.matches("newProject").count() == 1, "{cue}");
    desk.write("cues/a.cue", cue.replacen("#ff8000", "#0080ff", 1));
    desk.run(&["test", "cues"]).exits(1).says("_agentTests: DrawMesh").says("the picture differs");
}

#[test]
fn undoing_past_the_start_and_switching_projects_replay() {
    let desk = Desk::with_editor();
    let value = add(&desk, "Value");
    set(&desk, &value, "Float", json!(3));
    desk.ok(&["record", "--start", "cues/a.cue"]);
    send(&desk, json!({"method": "undo"}));
    send(&desk, json!({"method": "openProject", "name": "_Tests"}));
    let sum = add(&desk, "Add");
    set(&desk, &sum, "Input1", json!(1));
    send(&desk, json!({"method": "undo"}));
    send(&desk, json!({"method": "redo"}));
    assert_eq!(replay(&desk).matches("newProject").count(), 3);
    desk.run(&["record", "--stop"]).exits(1).says("Nothing is being recorded");
}

#[test]
fn the_projects_own_operators_and_assets_replay() {
    let desk = Desk::with_editor();
    let reload_with = |red: &str| {
        let source = "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return vec4f(RED, uv, 1.0); }";
        desk.write("projects/_agentTests/operators/Mine.wgsl", source.replace("RED", red));
        send(&desk, json!({"method": "reload", "project": "_agentTests"}));
    };
    reload_with("0.0");
    let (mine, image) = (add(&desk, "Mine"), add(&desk, "LoadImage"));
    send(&desk, json!({"method": "pin", "childId": mine}));
    send(
        &desk,
        json!({"method": "screenshot", "path": desk.path("projects/_agentTests/assets/old.png")}),
    );
    set(&desk, &image, "Path", json!("old.png"));
    desk.ok(&["record", "--start", "cues/a.cue"]);
    reload_with("1.0");
    let blend = add(&desk, "Blend");
    for (source, input) in [(&mine, "ImageA"), (&image, "ImageB")] {
        send(
            &desk,
            json!({"method": "connect", "sourceChildId": source, "targetChildId": blend, "targetInput": input}),
        );
    }
    set(&desk, &blend, "ColorB", json!("#ffffff80"));
    send(&desk, json!({"method": "pin", "childId": blend}));
    assert_eq!(replay(&desk).matches("Mine.wgsl").count(), 2);
}

#[test]
fn record_ends_on_enter_and_writes_only_cue_files() {
    let desk = Desk::with_editor();
    desk.run_with_input(&["record", "a.cue"], b"\n").exits(0).says("wrote");
    desk.ok(&["test", "a.cue"]);
    desk.run(&["record", "--start", "notes.txt"]).exits(1).says("must end in .cue");
}

#[test]
fn a_tixl_project_replays_with_its_placeholders_and_media() {
    let desk = Desk::with_editor();
    desk.write("tixl/Show.t3", crate::import::GRAPH);
    std::fs::create_dir_all(desk.path("tixl/Assets")).unwrap();
    image::RgbImage::from_pixel(4, 4, [0, 200, 0].into())
        .save(desk.path("tixl/Assets/green.png"))
        .unwrap();
    desk.ok(&["open", "tixl/Show.t3"]);
    let image = add(&desk, "LoadImage");
    set(&desk, &image, "Path", json!("elsewhere/green.png"));
    send(&desk, json!({"method": "pin", "childId": image}));
    desk.ok(&["record", "--start", "cues/a.cue"]);
    set(&desk, &json!("20000000"), "Input1", json!(3));
    send(&desk, json!({"method": "moveOp", "childId": "30000000", "posX": 5, "posY": 5}));
    let cue = replay(&desk);
    assert_eq!(desk.centre("cues/baselines/a/final.png"), [0, 200, 0]);
    assert_eq!(cue.matches("openProject").count(), 1, "{cue}");
    let check = r#"{"method": "getGraphState", "expect": {"missingChildren[0].posX": 5}}"#;
    desk.write("cues/a.cue", cue + check);
    desk.run(&["test", "cues", "--projects", "none"]).exits(0);
}

#[test]
fn a_session_replays_while_an_operator_does_not_compile() {
    let desk = Desk::with_editor();
    let file = "projects/_agentTests/operators/Paint.wgsl";
    desk.write(file, "@fragment fn main() -> @location(0) vec4f { return vec4f(1.0); }");
    desk.ok(&["reload", "_agentTests"]);
    let paint = add(&desk, "Paint");
    send(&desk, json!({"method": "pin", "childId": paint}));
    desk.ok(&["record", "--start", "cues/a.cue"]);
    desk.write(file, "nope");
    desk.run(&["reload", "_agentTests"]).exits(1);
    assert!(replay(&desk).contains("COMPILE_FAILED"));
}
