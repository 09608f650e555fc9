//! Why is it black?

use serde_json::Value;

use crate::harness::{Editor, json, list};

/// A cube, moved, seen by a camera, rendered and blurred. `blur` is pinned.
fn scene() -> Editor {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.add("Transform", "move", json!({"Rotation": [20, 30, 0], "Translation": [0.2, 0, 0]}));
    editor.add("Group", "group", json!({}));
    editor.add("Camera", "camera", json!({"Position": [0, 1, 4]}));
    editor.add("RenderTarget", "target", json!({}));
    editor.add("Blur", "blur", json!({}));
    for pair in ["draw", "move", "group", "camera", "target", "blur"].windows(2) {
        editor.wire(pair[0], pair[1]);
    }
    editor.pin("blur");
    editor
}

/// Each finding as `CODE name.Input`, with its command.
fn findings(editor: &mut Editor) -> Vec<(String, Value)> {
    let graph = editor.graph();
    let describe = |finding: &Value| {
        let child =
            list(&graph["children"]).iter().find(|child| child["childId"] == finding["childId"]);
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let name = child.map_or_default(|child| text(&child["name"]));
        let line = format!("{} {name}.{}", text(&finding["code"]), text(&finding["input"]));
        (line.trim_end_matches(['.', ' ']).to_owned(), finding["commandId"].clone())
    };
    list(&editor.call("diagnose", json!({}))["findings"]).iter().map(describe).collect()
}

#[test]
fn each_cause_is_named_with_its_operator_input_and_command() {
    let mut editor = scene();
    let set = |input: &str, value: Value| {
        let (child, input) = input.split_once('.').unwrap();
        ("setInput", json!({"childId": child, "inputName": input, "value": value}))
    };
    let cases = [
        (("disconnect", json!({"targetChildId": "draw"})), "UNWIRED_INPUT draw.Mesh"),
        (("disconnect", json!({"targetChildId": "move"})), "UNWIRED_INPUT move.Command"),
        (("disconnect", json!({"targetChildId": "target"})), "UNWIRED_INPUT target.Command"),
        (("disconnect", json!({"targetChildId": "blur"})), "UNWIRED_INPUT blur.Image"),
        (set("move.Translation", json!([100, 0, 0])), "OFF_SCREEN move.Translation"),
        (set("move.Translation", json!([0, 0, 50])), "BEHIND_CAMERA move.Translation"),
        (set("camera.Target", json!([0, 2, 8])), "BEHIND_CAMERA camera.Target"),
        (set("camera.ClipPlanes", json!([0.01, 0.1])), "CLIPPED camera.ClipPlanes"),
        (set("cube.Scale", json!(0)), "ZERO_SIZE cube.Scale"),
        (set("group.UniformScale", json!(0)), "ZERO_SIZE group.UniformScale"),
        (set("move.Scale", json!([0, 0, 1])), "ZERO_SIZE move.Scale"),
        (set("draw.Color", json!("#ffffff00")), "ZERO_ALPHA draw.Color"),
        (set("group.Color", json!("#ffffff00")), "ZERO_ALPHA group.Color"),
        (set("draw.Color", json!("#000000")), "EMPTY_PICTURE draw.Color"),
        (set("group.IsEnabled", json!(false)), "EMPTY_PICTURE group.IsEnabled"),
        (("setDisabled", json!({"childId": "move"})), "DISABLED move"),
        (("setDisabled", json!({"childId": "cube"})), "DISABLED cube"),
        (("setBypass", json!({"childId": "blur"})), "BYPASSED blur"),
    ];
    let mut wrong = Vec::new();
    assert_eq!(findings(&mut editor), []);
    for ((method, params), expected) in cases {
        let command = editor.call(method, params)["commandId"].take();
        editor.set("camera.Roll", json!(3));
        let found = findings(&mut editor);
        if found != [(expected.to_owned(), command)] {
            wrong.push(format!("expected {expected}, got {found:?}"));
        }
        editor.call("undo", json!({}));
        editor.call("undo", json!({}));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(findings(&mut editor), []);
}

#[test]
fn a_missing_asset_is_found_and_noted_on_screenshots_that_depend_on_it() {
    let mut editor = scene();
    editor.add("LoadImage", "load", json!({}));
    let command = editor.set("load.Path", json!("gone.png"))["commandId"].take();
    editor.output("load");
    assert!(
        findings(&mut editor).is_empty()
            && editor.call("screenshot", json!({})).get("warnings").is_none()
    );
    editor.wire("load", "blur");
    assert_eq!(findings(&mut editor), [("MISSING_ASSET load.Path".to_owned(), command)]);
    assert_eq!(editor.call("screenshot", json!({}))["warnings"][0]["code"], "MISSING_ASSET");
    assert_eq!(editor.log("warn").len(), 1);
}

#[test]
fn nan_is_traced_to_where_it_starts() {
    let mut editor = scene();
    editor.add("Pow", "root", json!({"Value": -1, "Exponent": 0.5}));
    editor.add("Add", "sum", json!({}));
    editor.wire("root", "sum");
    editor.wire("sum", "move.UniformScale");
    let found: Vec<_> = findings(&mut editor).into_iter().map(|finding| finding.0).collect();
    assert_eq!(found, ["NOT_A_NUMBER root"]);
}

#[test]
fn placeholders_and_inputs_that_tiller_lacks_are_reported() {
    let mut editor = scene();
    editor.set("blur.Offset", json!(0.001));
    editor.call("save", json!({}));
    let file = "projects/_agentTests/project.json";
    let text = std::fs::read_to_string(editor.path(file)).unwrap();
    editor.write(
        file,
        text.replace("\"Offset\"", "\"Glitter\"").replace("\"Transform\"", "\"Teleport\""),
    );
    editor.call("revert", json!({}));
    let warnings = editor.call("screenshot", json!({}))["warnings"].take();
    let codes: Vec<_> = list(&warnings).iter().map(|finding| &finding["code"]).collect();
    assert_eq!(codes, ["MISSING_OPERATOR", "MISSING_INPUT"], "{text}");
    assert_eq!(editor.call("diagnose", json!({}))["findings"], warnings);
    assert_eq!(list(&editor.graph()["missingChildren"]).len(), 1);
}

#[test]
fn a_placeholder_passes_on_the_one_thing_it_is_given() {
    let mut editor = scene();
    let expected = editor.picture(json!({}));
    editor.call("save", json!({}));
    let file = "projects/_agentTests/project.json";
    let text = std::fs::read_to_string(editor.path(file)).unwrap();
    editor.write(file, text.replace("\"Group\"", "\"Flock\""));
    editor.call("revert", json!({}));
    assert_eq!(list(&editor.graph()["missingChildren"]).len(), 1);
    assert!(editor.picture(json!({})) == expected);
    editor.set("draw.Color", json!([1, 0, 0, 1]));
    assert!(editor.picture(json!({})) != expected);
}

#[test]
fn a_cause_inside_a_nested_graph_comes_with_its_path() {
    let mut editor = scene();
    editor.set("move.Translation", json!([100, 0, 0]));
    let combine = json!({"childIds": ["draw", "move"], "symbolName": "Placed"});
    let outer = editor.call("combineOps", combine)["childId"].take();
    let finding = editor.call("diagnose", json!({}))["findings"][0].take();
    assert_eq!(
        json!([finding["code"], finding["input"], finding["instancePath"]]),
        json!(["OFF_SCREEN", "Translation", [outer]])
    );
}

#[test]
fn an_empty_view_says_so() {
    assert_eq!(findings(&mut Editor::start()), [("NOTHING_SHOWN".to_owned(), Value::Null)]);
}

#[test]
fn a_shader_that_gives_nan_or_does_not_compile_is_named() {
    let mut editor = Editor::start();
    let file = "projects/_agentTests/operators/Mine.wgsl";
    // The bits of a NaN, made at run time so that no compiler folds them away.
    let nan = "vec4f(bitcast<f32>(0x7fc00000u + u32(uv.x)))";
    editor.write(
        file,
        format!(
            "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {{ return {nan}; }}"
        ),
    );
    editor.call("reload", json!({"project": "_agentTests"}));
    editor.add("Mine", "mine", json!({}));
    editor.add("Blur", "blur", json!({}));
    editor.wire("mine", "blur");
    editor.pin("blur");
    let codes = |editor: &mut Editor| {
        findings(editor).into_iter().map(|finding| finding.0).collect::<Vec<_>>()
    };
    assert_eq!(codes(&mut editor), ["NOT_A_NUMBER mine"]);
    assert_eq!(
        editor.call("screenshot", json!({"childId": "mine"}))["stats"]["nanCount"],
        160 * 90
    );
    assert_eq!(
        editor.call("readPixels", json!({"childId": "mine", "x": 0, "y": 0}))["pixels"][0][0],
        "NaN"
    );

    editor.write(file, "@fragment fn main( {");
    editor.fails("reload", json!({"project": "_agentTests"}), "COMPILE_FAILED");
    assert_eq!(codes(&mut editor), ["SHADER_FAILED mine"]);
}

#[test]
fn a_texture_with_colour_but_no_alpha_is_transparent_not_empty() {
    let mut editor = Editor::start();
    let clear = "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return vec4f(uv, 1.0, 0.0); }";
    editor.write("projects/_agentTests/operators/Clear.wgsl", clear);
    editor.call("reload", json!({"project": "_agentTests"}));
    editor.add("Clear", "clear", json!({}));
    editor.pin("clear");
    assert_eq!(findings(&mut editor)[0].0, "ZERO_ALPHA clear");
}

#[test]
fn clips_that_do_not_run_are_named_with_their_ranges_when_nothing_is_drawn() {
    let mut editor = scene();
    editor.call("disconnect", json!({"targetChildId": "group"}));
    for (name, start, end) in [("intro", 1, 2), ("outro", 3, 5)] {
        editor.add("TimeClip", name, json!({}));
        editor
            .call("setTimeClip", json!({"childId": name, "startInBars": start, "endInBars": end}));
        editor.wire("move", name);
        editor.wire(name, "group");
    }
    let at = |editor: &mut Editor, bars: f64| {
        editor.call("setTime", json!({"timeInBars": bars}));
        let mut found: Vec<_> = findings(editor).into_iter().map(|finding| finding.0).collect();
        found.sort();
        found
    };
    assert!(at(&mut editor, 1.5).is_empty());
    assert_eq!(at(&mut editor, 2.0), ["OUTSIDE_CLIP intro", "OUTSIDE_CLIP outro"]);
    assert_eq!(
        editor.call("diagnose", json!({"childId": "outro"}))["findings"][0]["message"],
        "outro runs from 3 until 5 bars (6 to 10 s), so it gives nothing at 2 bars."
    );
    editor.set("draw.Color", json!("#000000"));
    assert_eq!(at(&mut editor, 4.0), ["EMPTY_PICTURE draw.Color"]);

    editor.add("SetTime", "late", json!({"NewTime": 7}));
    editor.wire("outro", "late");
    let found = editor.call("diagnose", json!({"childId": "late"}))["findings"].take();
    assert!(found[0]["message"].as_str().unwrap().ends_with("nothing at 7 bars."), "{found}");
}
