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

const PROJECT: &str = "projects/_agentTests";

fn reload(desk: &Desk) {
    desk.ok(&["reload", "_agentTests"]);
}

fn shader(head: &str, rgb: &str) -> String {
    format!("{head}\n@fragment fn main() -> @location(0) vec4f {{ return vec4f({rgb}, 1.0); }}")
}

fn show(desk: &Desk, symbol: &str) -> Value {
    let child = add(desk, symbol);
    send(desk, json!({"method": "pin", "childId": child}));
    child
}

fn write_picture(desk: &Desk, name: &str, colour: [u8; 3]) {
    let path = desk.write(name, "");
    image::RgbImage::from_pixel(4, 4, colour.into()).save(path).unwrap();
}

#[test]
fn a_project_file_that_changes_during_a_recording_replays() {
    for noticing in [&["reload", "_agentTests"][..], &["save"]] {
        let desk = Desk::with_editor();
        set(&desk, &add(&desk, "Value"), "Float", json!(1234.5));
        desk.ok(&["save"]);
        desk.ok(&["record", "--start", "cues/a.cue"]);
        let file = format!("{PROJECT}/project.json");
        let text = std::fs::read_to_string(desk.path(&file)).unwrap();
        desk.write(&file, text.replace("1234.5", "6789.5"));
        desk.ok(noticing);
        assert!(replay(&desk).contains("6789.5"));
    }
}

#[test]
fn media_replay_wherever_and_whenever_they_arrive() {
    for (file, address) in [("assets/late.png", "late.png"), ("img/a.png", "img/a.png")] {
        let desk = Desk::with_editor();
        let image = show(&desk, "LoadImage");
        desk.ok(&["record", "--start", "cues/a.cue"]);
        write_picture(&desk, &format!("{PROJECT}/{file}"), [0, 200, 0]);
        set(&desk, &image, "Path", json!(address));
        replay(&desk);
        assert_eq!(desk.centre("cues/baselines/a/final.png"), [0, 200, 0]);

        desk.ok(&["record", "--start", "again/a.cue"]);
        desk.ok(&["record", "--stop"]);
        desk.ok(&["test", "again", "--projects", "none"]);
        desk.ok(&["test", "again", "--attach"]);
    }
}

#[test]
fn another_packages_asset_that_is_first_used_during_a_recording_replays() {
    let desk = Desk::with_editor();
    desk.write("tixl/Show/Show.t3", crate::import::GRAPH);
    desk.write("tixl/Show/Show.csproj", "<Project/>");
    desk.write("tixl/Other/Other.csproj", "<Project/>");
    write_picture(&desk, "tixl/Other/Assets/blue.png", [0, 0, 200]);
    desk.ok(&["open", "tixl/Show"]);
    desk.ok(&["record", "--start", "cues/a.cue"]);
    set(&desk, &show(&desk, "LoadImage"), "Path", json!("Other:blue.png"));
    replay(&desk);
    assert_eq!(desk.centre("cues/baselines/a/final.png"), [0, 0, 200]);
}

#[test]
fn operators_named_with_their_package_replay() {
    let desk = Desk::with_editor();
    desk.write(&format!("{PROJECT}/operators/Blur.wgsl"), shader("", "0.0, 1.0, 0.0"));
    desk.write(&format!("{PROJECT}/operators/Value.wgsl"), shader("", "1.0, 0.0, 0.0"));
    reload(&desk);
    let combine = |name: &str| {
        send(
            &desk,
            json!({"method": "combineOps", "childIds": [add(&desk, "Lib.Blur")], "symbolName": name}),
        )
    };
    let twin = combine("Twin")["symbolId"].take();
    desk.write(&format!("{PROJECT}/operators/Twin.wgsl"), shader("", "1.0, 0.0, 0.0"));
    reload(&desk);
    desk.ok(&["record", "--start", "cues/a.cue"]);
    combine("Inner");
    add(&desk, "_agentTests.Inner");
    send(&desk, json!({"method": "addOp", "symbolId": twin}));
    show(&desk, "_agentTests.Blur");
    assert_eq!(replay(&desk).matches("openProject").count(), 1);
    assert_eq!(desk.centre("cues/baselines/a/final.png"), [0, 255, 0]);
}

#[test]
fn an_operator_file_that_is_renamed_during_a_recording_is_gone_in_the_replay() {
    let desk = Desk::with_editor();
    let old = desk.write(&format!("{PROJECT}/operators/Old.wgsl"), shader("", "0.0, 1.0, 0.0"));
    reload(&desk);
    show(&desk, "Old");
    desk.ok(&["record", "--start", "cues/a.cue"]);
    std::fs::rename(&old, old.with_file_name("New.wgsl")).unwrap();
    reload(&desk);
    show(&desk, "New");
    replay(&desk);
    assert_eq!(desk.centre("cues/baselines/a/final.png"), [0, 255, 0]);
}

#[test]
fn an_operator_file_that_is_deleted_while_it_is_shown_is_gone_in_the_replay() {
    let desk = Desk::with_editor();
    let file = desk.write(&format!("{PROJECT}/operators/Old.wgsl"), shader("", "0.0, 1.0, 0.0"));
    reload(&desk);
    show(&desk, "Old");
    desk.ok(&["record", "--start", "cues/a.cue"]);
    std::fs::remove_file(file).unwrap();
    reload(&desk);
    assert_eq!(replay(&desk).matches("Old.wgsl").count(), 1);
}

#[test]
fn a_recording_that_starts_on_a_last_good_version_replays_it() {
    for (file, text) in
        [("Paint.wgsl", Some("nope")), ("tone.wgsl", Some("nope")), ("tone.wgsl", None)]
    {
        let desk = Desk::with_editor();
        desk.write(&format!("{PROJECT}/operators/tone.wgsl"), "const TONE = vec3f(0.0, 1.0, 0.0);");
        desk.write(&format!("{PROJECT}/operators/Paint.wgsl"), shader("#import tone", "TONE"));
        reload(&desk);
        show(&desk, "Paint");
        let path = desk.path(&format!("{PROJECT}/operators/{file}"));
        text.map_or_else(|| std::fs::remove_file(&path), |text| std::fs::write(&path, text))
            .unwrap();
        desk.run(&["reload", "_agentTests"]).exits(1);
        desk.ok(&["record", "--start", "cues/a.cue"]);
        assert_eq!(replay(&desk).matches("openProject").count(), 1);
        assert_eq!(desk.centre("cues/baselines/a/final.png"), [0, 255, 0]);
    }
}

#[test]
fn a_recording_is_refused_while_two_earlier_versions_of_a_helper_run() {
    let desk = Desk::with_editor();
    let write = |file: &str, text: &str| desk.write(&format!("{PROJECT}/operators/{file}"), text);
    write("tone.wgsl", "const A = 1.0; const B = 1.0;");
    write("First.wgsl", &shader("#import tone", "vec3f(A)"));
    write("Second.wgsl", &shader("#import tone", "vec3f(B)"));
    reload(&desk);
    for text in ["const B = 0.5;", "const C = 0.5;"] {
        write("tone.wgsl", text);
        desk.run(&["reload", "_agentTests"]).exits(1);
    }
    desk.run(&["record", "--start", "a.cue"]).exits(1).says("tone.wgsl").says("Mend them first");
    assert!(!desk.path("a.cue").exists());
}

#[test]
fn a_recording_may_start_while_the_view_points_at_a_deleted_operator() {
    for method in ["select", "pin"] {
        let desk = Desk::with_editor();
        let [gone, noise] = ["CheckerBoard", "FractalNoise"].map(|symbol| add(&desk, symbol));
        send(&desk, json!({"method": method, "childId": gone}));
        send(&desk, json!({"method": "deleteOp", "childId": gone}));
        desk.ok(&["record", "--start", "cues/a.cue"]);
        send(&desk, json!({"method": "select", "childId": noise}));
        replay(&desk);
    }
}
