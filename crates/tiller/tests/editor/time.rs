//! The clock, keyframes and state.

use std::io::Write;

use serde_json::Value;

use crate::harness::{Editor, centre, json, list};

fn key(editor: &mut Editor, input: &str, mut request: Value) {
    let (child, input) = input.split_once('.').unwrap();
    (request["childId"], request["inputName"]) = (json!(child), json!(input));
    editor.call("setKeyframe", request);
}

fn at(editor: &mut Editor, seconds: f64, output: &str) -> Value {
    editor.call("setTime", json!({"seconds": seconds}));
    editor.output(output)
}

fn now(editor: &mut Editor) -> f64 {
    editor.call("setTime", json!({}))["timeInSecs"].as_f64().unwrap()
}

/// `damp` follows a value that jumps from 0 to 1 soon after the start.
fn with_state() -> Editor {
    let mut editor = Editor::start();
    editor.add("Damp", "damp", json!({}));
    key(
        &mut editor,
        "damp.Value",
        json!({"timeInSecs": 0, "value": 0, "interpolation": "Constant"}),
    );
    key(&mut editor, "damp.Value", json!({"timeInSecs": 0.1, "value": 1}));
    editor
}

#[test]
fn time_moves_only_with_frames_while_playing() {
    let mut editor = Editor::start();
    editor.pump(10);
    assert_eq!(now(&mut editor), 0.0);
    assert_eq!(editor.call("setPlayback", json!({"playing": true}))["playbackSpeed"], 1.0);
    editor.pump(90);
    assert_eq!((now(&mut editor), now(&mut editor)), (1.5, 1.5));
    editor.call("setPlayback", json!({"speed": -2}));
    editor.pump(30);
    assert_eq!(now(&mut editor), 0.5);
    editor.call("setPlayback", json!({"speed": 1, "loopInBars": [0, 0.5]}));
    editor.pump(45);
    assert!((now(&mut editor) - 0.25).abs() < 1e-9);
    assert_eq!(editor.call("ping", json!({}))["frame"], 175);
}

#[test]
fn keys_interpolate_repeat_and_follow_the_tempo() {
    let mut editor = Editor::start();
    editor.add("Value", "v", json!({}));
    key(&mut editor, "v.Float", json!({"timeInSecs": 0, "value": 0}));
    key(&mut editor, "v.Float", json!({"timeInBars": 1, "value": 8}));
    assert_eq!((at(&mut editor, 0.5, "v"), at(&mut editor, 3.0, "v")), (json!(2.0), json!(8.0)));
    for (mode, expected) in [("Cycle", 2.0), ("CycleWithOffset", 10.0), ("Oscillate", 6.0)] {
        editor.call(
            "setExtrapolation",
            json!({"childId": "v", "inputName": "Float", "postCurve": mode}),
        );
        assert_eq!(at(&mut editor, 2.5, "v"), expected, "{mode}");
    }
    for (seconds, value) in [(0, 0), (2, 8)] {
        key(
            &mut editor,
            "v.Float",
            json!({"timeInSecs": seconds, "value": value, "interpolation": "Horizontal"}),
        );
    }
    assert_eq!(at(&mut editor, 0.5, "v"), 1.25);
    editor.call("setBpm", json!({"bpm": 60}));
    assert_eq!(at(&mut editor, 2.0, "v"), 4.0);

    editor.set("v.Float", json!(20));
    let keys = editor.graph()["children"][0]["inputs"][0]["keyframes"].take();
    assert_eq!(
        (list(&keys).len(), &keys[1]["timeInSecs"], &keys[1]["value"]),
        (3, &json!(2.0), &json!(20.0))
    );
}

#[test]
fn one_component_is_keyed_by_itself() {
    let mut editor = Editor::start();
    editor.add("AddVec3", "v", json!({"Input1": [1, 2, 3]}));
    key(&mut editor, "v.Input1", json!({"timeInSecs": 0, "component": 1, "value": 0}));
    key(&mut editor, "v.Input1", json!({"timeInSecs": 2, "component": 1, "value": 10}));
    assert_eq!(at(&mut editor, 1.0, "v"), json!([1.0, 5.0, 3.0]));
    let mut request = json!({"childId": "v", "inputName": "Input1", "component": 1, "timeInSecs": 2, "toTimeInSecs": 4});
    editor.call("moveKeyframe", request.clone());
    assert_eq!(editor.output("v"), json!([1.0, 2.5, 3.0]));
    (request["timeInSecs"], request["toTimeInSecs"]) = (json!(4), Value::Null);
    editor.call("removeKeyframe", request);
    assert_eq!(editor.output("v"), json!([1.0, 0.0, 3.0]));
}

#[test]
fn a_seek_gives_what_playing_gives_and_looking_moves_nothing() {
    let mut editor = with_state();
    editor.call("setPlayback", json!({"playing": true}));
    editor.pump(30);
    let played = editor.output("damp");
    assert!((0.1..0.99).contains(&played.as_f64().unwrap()), "{played}");
    assert_eq!(editor.output("damp"), played);
    assert_ne!(at(&mut editor, 2.0, "damp"), played);
    assert_eq!(at(&mut editor, 0.5, "damp"), played);

    let error = editor.fails("setTime", json!({"timeInSecs": 100_000}), "INVALID_PARAM");
    assert!(error.detail.contains("600"), "{error}");
    assert_eq!(now(&mut editor), 0.5);
}

#[test]
fn a_long_pump_holds_up_nobody_else() {
    let mut editor = with_state();
    editor.call("setPlayback", json!({"playing": true}));
    let mut pumping = std::net::TcpStream::connect(("127.0.0.1", editor.process.port())).unwrap();
    writeln!(pumping, "{}", json!({"method": "pumpFrames", "count": 100_000})).unwrap();
    let mut frames =
        std::iter::repeat_with(|| editor.call("ping", json!({}))["frame"].as_u64().unwrap());
    assert!(frames.find(|frame| *frame > 0).unwrap() < 100_000);
}

#[test]
fn a_stream_of_edits_does_not_keep_a_seek_from_arriving() {
    let mut editor = with_state();
    editor.add("CountInt", "frames", json!({}));
    let mut seeker = editor.connect();
    let seek = std::thread::spawn(move || seeker.call_raw("setTime", json!({"seconds": 300})));
    for damping in [0.5, 0.6].into_iter().cycle().take_while(|_| !seek.is_finished()) {
        editor.set("damp.Damping", json!(damping));
    }
    assert_eq!(seek.join().unwrap().unwrap()["timeInSecs"], 300.0);
    assert_eq!(editor.output("frames"), 300 * 60);
}

#[test]
fn a_refused_seek_leaves_another_clients_alone() {
    let mut editor = with_state();
    let mut seeker = editor.connect();
    let seek = std::thread::spawn(move || seeker.call_raw("setTime", json!({"seconds": 300})));
    while !seek.is_finished() {
        editor.fails("setTime", json!({"seconds": 601}), "INVALID_PARAM");
    }
    assert_eq!(seek.join().unwrap().unwrap()["timeInSecs"], 300.0);
}

#[test]
fn a_variable_that_is_left_set_reaches_state_and_leaves_a_nested_graph() {
    for (setter, inputs) in [
        ("SetFloatVar", json!({"VariableName": "size", "FloatValue": 1})),
        ("Loop", json!({"ProgressVariable": "size", "Count": 2})),
    ] {
        let mut editor = Editor::start();
        editor.show_cube();
        let cube = editor.picture(json!({}));
        editor.add(setter, "set", inputs);
        editor.add("GetFloatVar", "get", json!({"VariableName": "size"}));
        editor.add("Damp", "damp", json!({}));
        editor.add("Execute", "both", json!({}));
        for (source, target) in
            [("get", "damp"), ("damp", "cube.Scale"), ("set", "both"), ("draw", "both")]
        {
            editor.wire(source, target);
        }
        editor.pin("both");
        assert!(editor.picture(json!({"timeInSecs": 10})) == cube, "{setter}");
        editor.call("combineOps", json!({"childIds": ["set"], "symbolName": "Setter"}));
        assert!(editor.picture(json!({"timeInSecs": 10})) == cube, "{setter}, nested");
    }
}

#[test]
fn a_frame_keeps_nothing_of_a_file_that_was_replaced_before_it() {
    let mut editor = Editor::start();
    let path = editor.path("image.png");
    let paint = |side, color: [u8; 3]| {
        image::RgbImage::from_pixel(side, side, color.into()).save(&path).unwrap()
    };
    paint(2, [255, 0, 0]);
    editor.add("LoadImage", "image", json!({"Path": path}));
    editor.add("DrawScreenQuad", "quad", json!({"BlendMode": "Additive"}));
    editor.add("RenderTarget", "sum", json!({"Clear": false}));
    editor.wire("image", "quad.Texture");
    editor.wire("quad", "sum");
    editor.pin("sum");
    assert_eq!(centre(&editor.picture(json!({}))), [255, 0, 0, 255]);
    paint(40, [0, 255, 0]);
    editor.call("setPlayback", json!({"playing": true}));
    editor.pump(1);
    assert_eq!(centre(&editor.picture(json!({}))), [0, 255, 0, 255]);
}

#[test]
fn a_time_out_of_range_is_refused_under_the_name_that_it_was_sent_by() {
    let mut editor = Editor::start();
    editor.add("Value", "value", json!({}));
    key(&mut editor, "value.Float", json!({"timeInBars": 0, "value": 1}));
    let keyed = json!({"childId": "value", "inputName": "Float", "timeInBars": 0});
    let cases = [
        ("setTime", json!({}), &["timeInBars", "timeInSecs", "seconds"][..]),
        ("moveKeyframe", keyed, &["toTimeInBars", "toTimeInSecs"]),
    ];
    for (method, params, fields) in cases {
        for field in fields {
            let mut params = params.clone();
            params[field] = json!(1e12);
            let detail = editor.fails(method, params, "INVALID_PARAM").detail;
            assert!(detail.starts_with(&format!("'{field}' must be within")), "{detail}");
        }
    }
}
