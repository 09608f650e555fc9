//! A project's own operators: reloading, errors, the watcher, and the guide's examples.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use crate::harness::{Editor, centre, json, list};

const PROJECT: &str = "projects/_agentTests";
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn shader(head: &str, rgb: &str) -> String {
    format!(
        "{head}\n@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {{\n    return vec4f({rgb}, 1.0);\n}}\n"
    )
}

fn script(inputs: &str, outputs: &str, result: &str) -> String {
    format!(
        "type Inputs = {{ {inputs} }}\ntype Outputs = {{ {outputs} }}\nreturn function(input) return {{ {result} }} end\n"
    )
}

impl Editor {
    /// Saves by renaming, so that the watcher never finds half a file.
    fn operator(&self, file: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(&format!("{PROJECT}/operators/{file}"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::rename(self.write("draft", text), &path).unwrap();
        path
    }

    #[track_caller]
    fn reload(&mut self) -> Value {
        self.call("reload", json!({"project": "_agentTests"}))
    }

    #[track_caller]
    fn reload_fails(&mut self) -> tiller_protocol::Error {
        self.fails("reload", json!({"project": "_agentTests"}), "COMPILE_FAILED")
    }

    /// Writes `Paint.wgsl`, and pins a use of it named `paint`.
    fn show_paint(&mut self, text: &str) -> PathBuf {
        let path = self.operator("Paint.wgsl", text);
        self.reload();
        self.add("Paint", "paint", json!({}));
        self.pin("paint");
        path
    }

    fn colour(&mut self) -> [u8; 4] {
        centre(&self.picture(json!({})))
    }
}

#[test]
fn a_reload_that_outlasts_a_reopening_does_not_outrank_later_ones() {
    let mut editor = Editor::start();
    editor.show_paint(&shader("", "1.0, 0.0, 0.0"));
    (0..20).for_each(|_| drop(editor.reload()));
    editor.operator("Paint.wgsl", shader("", "0.0, 0.0, 1.0"));
    let mut other = std::net::TcpStream::connect(("127.0.0.1", editor.process.port())).unwrap();
    let reload = format!("{}\n", json!({"method": "reload", "project": "_agentTests"}));
    std::io::Write::write_all(&mut other, reload.as_bytes()).unwrap();
    let reopen =
        ["_Tests", "_agentTests"].map(|name| json!({"method": "openProject", "name": name}));
    editor.client.pipeline(&reopen).unwrap();
    std::io::Read::read_exact(&mut other, &mut [0]).unwrap();

    editor.operator("Paint.wgsl", shader("", "0.0, 1.0, 0.0"));
    editor.reload();
    editor.pin("paint");
    assert_eq!(editor.colour(), GREEN);
}

#[test]
fn break_it_read_the_error_and_mend_it() {
    let mut editor = Editor::start();
    let path = editor.show_paint(&shader("", "1.0, 0.0, 0.0"));
    editor.call("select", json!({"childId": "paint"}));
    assert_eq!(editor.colour(), RED);

    editor.operator(
        "Paint.wgsl",
        format!("\u{feff}{}", shader("#import noise", "0.0, nope, 0.0").replace('\n', "\r\n")),
    );
    let error = editor.reload_fails();
    let [found] = &error.diagnostics[..] else { panic!("{error:?}") };
    assert_eq!((found.file.as_str(), found.line, found.column), (path.to_str().unwrap(), 3, 23));
    assert!(
        error.detail.contains("Paint.wgsl:3:23: ") && error.detail.contains("nope"),
        "{}",
        error.detail
    );
    assert_eq!(editor.reload_fails(), error, "it fails for as long as the file is broken");
    assert_eq!(editor.colour(), RED);
    assert!(editor.graph()["children"][0]["statusMessage"].to_string().contains("earlier version"));
    let failures = editor.call("getShaderErrors", json!({"includeSource": true}));
    assert_eq!(
        (&failures["count"], &failures["failures"][0]["diagnostics"][0]["line"]),
        (&json!(1), &json!(3))
    );
    assert!(failures["failures"][0]["source"].as_str().unwrap().contains("nope"));
    assert_eq!(editor.call("getShaderErrors", json!({"clear": true}))["cleared"], 1);

    editor.operator("Paint.wgsl", shader("", "0.0, 1.0, 0.0"));
    assert!(editor.reload()["durationSeconds"].as_f64().unwrap() > 0.0);
    assert_eq!(editor.colour(), GREEN);
    assert_eq!(editor.call("getShaderErrors", json!({}))["count"], 0);
    assert_eq!(list(&editor.graph()["selectedChildren"]).len(), 1);
    editor.call("undo", json!({}));
    assert_eq!(editor.graph()["children"], json!([]));
}

#[test]
fn asking_for_an_operator_that_never_compiled_gives_its_error() {
    let mut editor = Editor::start();
    editor.operator("Paint.wgsl", shader("", "0.0, nope, 0.0"));
    editor.reload_fails();
    for method in ["addOp", "getSymbol"] {
        let error = editor.fails(method, json!({"symbolName": "Paint"}), "NOT_FOUND");
        assert!(error.detail.contains("Paint.wgsl:3:23: "), "{}", error.detail);
    }
}

#[test]
fn a_script_selects_the_vertices_that_other_operators_act_on() {
    let mut editor = Editor::start();
    let corners = "{0,0,0}, {1,0,0}, {0,1,0}, {5,0,0}, {6,0,0}, {5,1,0}";
    let mesh = format!("Out = {{ positions = {{ {corners} }}, selections = {{0,0,0,1,1,1}} }}");
    editor.operator("Pair.luau", script("", "Out: Mesh", &mesh));
    editor.reload();
    editor.add("Pair", "pair", json!({}));
    editor.add(
        "TransformMesh",
        "moved",
        json!({"Translation": [2, 0, 0], "UseVertexSelection": true}),
    );
    editor.wire("pair", "moved.Mesh");
    let moved = editor.output("moved");
    assert_eq!(
        [&moved["boundsMin"][0], &moved["boundsMax"][0]].map(Value::as_f64),
        [0.0, 8.0].map(Some)
    );
}

#[test]
fn a_comment_ends_at_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let mut editor = Editor::start();
        editor.show_paint(&shader("// Red.", "1.0, 0.0, 0.0").replace('\n', ending));
        assert_eq!(editor.colour(), RED);
    }
}

#[test]
fn only_what_changed_is_compiled_and_every_files_errors_are_listed() {
    let mut editor = Editor::start();
    editor.operator("lib/tone.wgsl", "const TONE = 1.0;");
    editor.operator("shared.wgsl", "#import lib/tone");
    editor.operator("One.wgsl", shader("#import shared", "vec3f(TONE)"));
    editor.operator("Two.wgsl", shader("#import lib/tone", "vec3f(TONE)"));
    editor.operator("Three.luau", script("", "Out: number", "Out = 3"));
    editor.operator(".#One.wgsl", "an editor's lock file");
    assert_eq!(editor.reload()["compiled"], json!(["One", "Three", "Two"]));
    assert_eq!(editor.reload()["compiled"], json!([]));
    editor.operator("lib/tone.wgsl", "const TONE = 0.5;");
    assert_eq!(editor.reload()["compiled"], json!(["One", "Two"]));

    editor.operator("lib/tone.wgsl", "\nconst TONE = ;");
    editor.operator("Three.luau", "return return");
    editor.operator("Four.luau", b"-- caf\xe9\n");
    let place = |it: &tiller_protocol::Diagnostic| {
        format!("{}:{}:{}", it.file.rsplit(['/', '\\']).next().unwrap(), it.line, it.column)
    };
    let places: Vec<_> = editor.reload_fails().diagnostics.iter().map(place).collect();
    assert_eq!(places, ["Four.luau:1:7", "Three.luau:1:8", "tone.wgsl:2:14"]);
}

#[test]
fn one_reply_lists_the_errors_of_syntax_names_types_and_annotations_together() {
    let mut editor = Editor::start();
    let wgsl = "\
/// @rnage(0, 1)
@group(0) @binding(0) var<uniform> Level: f32;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let away = length(uv)
    if away > edge { return vec4f(Level, 1.0); }
    return vec4f(hash12(uv));
}";
    let luau = "\
type Inputs = { Level: float }
type Outputs = { Out: number }
return function(input)
    if input.Level != 0 then print('on' end
    local half = input.Level / / 2
    return { Out: half }
end";
    editor.operator("Paint.wgsl", wgsl);
    editor.operator("Half.luau", luau);
    let error = editor.reload_fails();
    let places: Vec<_> = error.diagnostics.iter().map(|it| (it.line, it.column)).collect();
    let (in_luau, in_wgsl) =
        ([(1, 17), (4, 20), (5, 32), (6, 14)], [(1, 5), (4, 26), (5, 15), (5, 29), (6, 18)]);
    assert_eq!(places, [&in_luau[..], &in_wgsl].concat(), "{}", error.detail);
}

#[test]
fn an_operator_with_too_many_inputs_is_refused() {
    let mut editor = Editor::start();
    for count in [1000, 1001] {
        let fields = |ty| (0..count).map(|it| format!("In{it}: {ty},\n")).collect::<String>();
        let uniform = "@group(0) @binding(0) var<uniform> params: Params;";
        let head = format!("struct Params {{ {} }} {uniform}", fields("f32"));
        editor.operator("Paint.wgsl", shader(&head, "vec3f(params.In0)"));
        editor.operator("Sum.luau", script(&fields("number"), "Out: number", "Out = 1"));
        if count == 1000 {
            editor.reload();
        } else {
            assert_eq!(editor.reload_fails().detail.matches("at most 1000 inputs").count(), 2);
        }
    }
}

#[test]
fn stranded_values_and_wires_return_with_their_slot_even_after_a_restart() {
    let mut editor = Editor::start();
    let whole = script("A: number, B: number", "Total: number", "Total = input.A + input.B");
    let path = editor.operator("Plus.luau", &whole);
    editor.reload();
    let id = editor.add("Plus", "plus", json!({"A": 2}));
    editor.add("Value", "five", json!({"Float": 5}));
    editor.add("Value", "result", json!({}));
    editor.wire("five", "plus.B");
    editor.wire("plus", "result");
    let stranded = |reply: Value| -> Vec<Value> {
        assert!(list(&reply["stranded"]).iter().all(|it| it["childId"] == id));
        list(&reply["stranded"])
            .iter()
            .map(|it| json!([it["slot"], it["hasValue"], it["wires"]]))
            .collect()
    };
    let all = [json!(["A", true, 0]), json!(["B", false, 1]), json!(["Total", false, 1])];
    let is_all = |found: Vec<Value>| {
        assert!(found.len() == 3 && all.iter().all(|it| found.contains(it)), "{found:?}")
    };

    editor.operator("Plus.luau", script("B: string", "Other: number", "Other = 0"));
    is_all(stranded(editor.reload()));
    fs::remove_file(&path).unwrap();
    is_all(stranded(editor.reload()));
    editor.call("save", json!({}));
    editor.crash_and_restart();
    is_all(stranded(editor.reload()));

    editor.operator("Plus.luau", whole);
    assert_eq!(editor.reload()["stranded"], json!([]));
    assert_eq!(editor.output("result"), 7.0);
    editor.crash_and_restart();
    assert_eq!(editor.output("result"), 7.0, "operators load on open");
}

#[test]
fn projects_without_files_are_not_found_and_closed_ones_are_checked() {
    let mut editor = Editor::start();
    for (project, reason) in [("Lib", "built in"), ("_Tests", "built in"), ("Nowhere", "Nowhere")] {
        let error = editor.fails("reload", json!({"project": project}), "NOT_FOUND");
        assert!(error.detail.contains(reason), "{}", error.detail);
    }
    editor.call("openProject", json!({"name": "_Tests"}));
    editor.reload();
    editor.operator("Paint.wgsl", "nonsense");
    editor.reload_fails();
}

#[test]
fn another_client_is_answered_during_a_compile() {
    let mut editor = Editor::start();
    // Compiling runs a script's top level, which here lasts until the time limit.
    editor.operator("Slow.luau", "while true do end");
    let mut reloading = editor.connect();
    let reload =
        std::thread::spawn(move || reloading.call_raw("reload", json!({"project": "_agentTests"})));
    let mut answers_before_the_failure = 0;
    while editor.call("getShaderErrors", json!({}))["count"] == 0 {
        answers_before_the_failure += 1;
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(reload.join().unwrap().unwrap_err().to_string().contains("ran for more than"));
    assert!(answers_before_the_failure > 3, "{answers_before_the_failure}");
}

#[test]
fn saving_is_enough_for_operators_assets_and_graphs() {
    let mut editor = Editor::start();
    editor.operator("Paint.wgsl", shader("", "1.0, 0.0, 0.0"));
    editor.eventually(|editor| {
        editor.client.call_raw("getSymbol", json!({"symbolName": "Paint"})).is_ok()
    });
    editor.add("Paint", "paint", json!({}));
    editor.pin("paint");
    editor.write(&format!("{PROJECT}/operators/Paint.wgsl"), shader("", "0.0, 1.0, 0.0"));
    editor.eventually(|editor| editor.colour() == GREEN);

    let asset = editor.write(&format!("{PROJECT}/assets/dot.png"), "not a picture");
    editor.add("LoadImage", "dot", json!({"Path": asset}));
    editor.pin("dot");
    editor.pump(1);
    image::RgbaImage::from_pixel(2, 2, RED.into()).save(&asset).unwrap();
    assert_eq!(editor.colour(), RED);

    editor.add("Value", "number", json!({"Float": 1.25}));
    editor.call("save", json!({}));
    let file = editor.path(&format!("{PROJECT}/project.json"));
    let draft = editor.write(
        &format!("{PROJECT}/draft"),
        fs::read_to_string(&file).unwrap().replace("1.25", "3.5"),
    );
    fs::rename(draft, &file).unwrap();
    editor.eventually(|editor| editor.output("number") == 3.5);
    fs::write(&file, "{\n  nonsense").unwrap();
    assert_eq!(editor.reload_fails().diagnostics[0].line, 2);
    assert_eq!(editor.output("number"), 3.5);
}

#[test]
fn five_hundred_reloads_leave_resources_and_memory_flat() {
    let mut editor = Editor::start();
    editor.show_paint(&shader("", "vec3f()"));
    let mut after = |rounds: std::ops::Range<u32>| {
        for round in rounds {
            // The comment makes each a new shader to the editor, while the driver's cache keeps the test quick.
            editor.operator(
                "Paint.wgsl",
                shader(&format!("// {round}"), &format!("{}.0, 0.0, 0.0", round % 2)),
            );
            editor.operator("Count.luau", script("", "Out: number", &format!("Out = {round}")));
            assert_eq!(editor.reload()["compiled"], json!(["Count", "Paint"]));
            assert_eq!(
                centre(&editor.picture(json!({"width": 8, "height": 8})))[0],
                [0, 255][round as usize % 2]
            );
        }
        editor.call("getMetrics", json!({}))
    };
    let (early, late) = (after(0..50), after(50..550));
    assert_eq!(early["resources"], late["resources"]);
    let megabytes = |metrics: &Value| metrics["gcTotalMemoryMb"].as_f64().unwrap();
    assert!(megabytes(&late) < megabytes(&early) + 8.0, "{early} {late}");
}

#[test]
fn the_guides_examples_run() {
    let mut editor = Editor::start();
    let guide =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/writing-operators.md"))
            .unwrap();
    for block in guide.split("```").skip(1).step_by(2) {
        let (label, text) = block.split_once('\n').unwrap();
        if let Some((_, file)) = label.trim().split_once(' ') {
            editor.operator(file, text);
        }
    }
    let names = ["Countdown", "Fan", "Ramp", "Ripple", "Spiral"];
    assert_eq!(editor.reload()["compiled"], json!(names));
    for name in names {
        editor.add(name, name, json!({}));
    }
    editor.wire("Ramp", "Ripple.Image");
    let ramp = editor.picture(json!({"childId": "Ramp"}));
    assert_eq!(
        (ramp.get_pixel(0, 0).0, ramp.get_pixel(159, 89).0),
        ([1, 1, 0, 255], [254, 254, 0, 255])
    );
    let ripple = editor.picture(json!({"childId": "Ripple"}));
    assert_ne!(ripple, ramp);
    assert_eq!(editor.output("Spiral")["elementCount"], 500);
    assert_eq!(editor.output("Fan.Mesh")["faceCount"], 6);
    assert_eq!(editor.output("Fan.Corners")["elementCount"], 6);

    editor.call("setTime", json!({"seconds": 2.25}));
    assert_ne!(editor.picture(json!({"childId": "Ripple"})), ripple);
    assert_eq!(
        (editor.output("Countdown.Left"), editor.output("Countdown.Label")),
        (json!(7.75), json!("8"))
    );
    assert!(editor.log("info").iter().any(|line| line.ends_with("seconds left:\t7.75")));
    assert_eq!(editor.log("warn"), [""; 0]);
}

#[test]
fn a_shader_that_is_broken_when_the_project_opens_is_diagnosed_as_such() {
    let mut editor = Editor::start();
    editor.show_paint(&shader("", "1.0, 0.0, 0.0"));
    editor.add("Paint", "fed", json!({}));
    editor.add("Blur", "blur", json!({}));
    editor.wire("fed", "blur");
    editor.operator("Paint.wgsl", shader("", "nope"));
    editor.crash_and_restart();
    for child in ["paint", "blur"] {
        let finding = editor.call("diagnose", json!({"childId": child}))["findings"][0].take();
        assert_eq!(finding["code"], "SHADER_FAILED");
        assert!(finding["message"].to_string().contains("Paint.wgsl:3:"), "{finding}");
    }
}

#[test]
fn extensions_count_in_any_case_and_near_misses_are_named() {
    let mut editor = Editor::start();
    editor.operator("tone.Wgsl", "const TONE = vec3f(0.0, 1.0, 0.0);");
    editor.operator("Up.WGSL", shader("#import tone", "TONE"));
    editor.operator("Five.LUAU", script("", "Result: number", "Result = 5"));
    let strays = ["X.lua", "Y.glsl", "Z.HLSL"];
    strays.iter().for_each(|file| drop(editor.operator(file, "")));
    let reloaded = editor.reload()["warnings"].to_string();
    editor.call("openProject", json!({"name": "_Tests"}));
    let opened = editor.call("openProject", json!({"name": "_agentTests"}))["warnings"].to_string();
    for warnings in [reloaded, opened, editor.log("warn").concat()] {
        assert!(strays.iter().all(|file| warnings.contains(file)), "{warnings}");
    }
    editor.add("Five", "five", json!({}));
    editor.add("Up", "up", json!({}));
    editor.pin("up");
    assert_eq!((editor.colour(), editor.output("five")), (GREEN, json!(5.0)));
}

#[test]
fn a_wire_from_a_placeholder_needs_no_output_and_finds_it_later() {
    let mut editor = Editor::start();
    let children = json!([
        {"op": "Blobb", "name": "typo"},
        {"op": "Blur", "wires": {"Image": [{"from": "typo"}]}},
        {"op": "operators/Paint", "name": "paint"},
        {"op": "Blur", "name": "blur", "wires": {"Image": [{"from": "paint"}]}},
    ]);
    let file = json!({"formatVersion": 1, "symbols": [{"name": "Hand", "children": children}]});
    let path = editor.write("projects/Hand/project.json", file.to_string());
    let opened = editor.call("openProject", json!({"name": "Hand"}));
    assert!(opened["warnings"].to_string().contains("no operator 'Blobb'"), "{opened}");
    assert_eq!(list(&editor.graph()["missingConnections"]).len(), 2);
    editor.set("blur.Size", json!(0));
    editor.call("save", json!({}));
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.contains("\"typo#") && !saved.contains("\"output\""), "{saved}");

    editor.pin("blur");
    _ = editor.client.call_raw("screenshot", json!({}));
    editor.write("projects/Hand/operators/Paint.wgsl", shader("", "0.0, 1.0, 0.0"));
    assert_eq!(editor.call("reload", json!({"project": "Hand"}))["stranded"], json!([]));
    assert_eq!(editor.colour(), GREEN);
}
