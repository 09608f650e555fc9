//! Screenshots, pixels, summaries and statistics.

use serde_json::Value;

use crate::harness::{Editor, centre, json, list};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("not a number: {value}"))
}

#[test]
fn screenshot_options_change_nothing_in_the_editor() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.add("RenderTarget", "flat", json!({"Resolution": [40, 10]}));
    for (seconds, color) in [(0, "#000000"), (2, "#ff0000")] {
        let key = json!({"childId": "flat", "inputName": "ClearColor", "timeInSecs": seconds, "value": color});
        editor.call("setKeyframe", key);
    }
    let before = (editor.call("getContext", json!({})), editor.picture(json!({})));

    let later = editor.picture(json!({"childId": "flat", "timeInSecs": 1}));
    assert_eq!((later.dimensions(), centre(&later)), ((40, 10), [128, 0, 0, 255]));
    assert_eq!(editor.picture(json!({"childId": "flat", "width": 80})).dimensions(), (80, 20));
    assert_eq!(editor.picture(json!({"height": 45})).dimensions(), (80, 45));
    assert_eq!(
        editor.picture(json!({"width": 33, "height": 77, "fit": true})).dimensions(),
        (33, 77)
    );
    assert_eq!(editor.picture(json!({"transparent": true})).get_pixel(0, 0).0[3], 0);
    assert_eq!((editor.call("getContext", json!({})), editor.picture(json!({}))), before);
}

#[test]
fn stats_describe_the_picture_and_fit_finds_content_of_any_size() {
    let mut editor = Editor::start();
    editor.show_cube();
    // The cube's front is 1 / (1 + sqrt 2 - 0.5) / tan 22.5 degrees of the height, which is 63%.
    let stats = editor.call("screenshot", json!({"width": 200, "height": 100}))["stats"].take();
    assert_eq!(stats["contentBounds"], json!({"x": 68, "y": 18, "width": 64, "height": 64}));
    assert!((number(&stats["coverage"]) - 0.2).abs() < 0.01 && stats["nanCount"] == 0, "{stats}");
    for scale in [0.001, 5000.0] {
        editor.set("cube.Scale", json!(scale));
        let coverage =
            number(&editor.call("screenshot", json!({"fit": true}))["stats"]["coverage"]);
        assert!((0.2..0.7).contains(&coverage), "{scale}: {coverage}");
    }
}

#[test]
fn pixels_are_read_exactly_even_outside_the_unit_range() {
    let mut editor = Editor::start();
    editor.add("CubeMesh", "cube", json!({"Stretch": [9, 9, 1]}));
    editor.add("DrawMeshUnlit", "flat", json!({"Color": [2.5, 0.001953125, 0.5, 1]}));
    editor.wire("cube", "flat");
    let read = editor.call(
        "readPixels",
        json!({"childId": "flat", "x": 2, "y": 3, "columns": 2, "width": 4, "height": 4}),
    );
    assert_eq!(
        read,
        json!({"width": 4, "height": 4, "pixels": [[2.5, 0.001953125, 0.5, 1.0], [2.5, 0.001953125, 0.5, 1.0]]})
    );
}

#[test]
fn any_rectangle_of_pixels_agrees_with_the_screenshot() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.set("cube.Rotation", json!([20, 30, 0]));
    // Above 1, an edge is averaged before it is cut off in floats, and after in bytes.
    editor.set("draw.Color", json!("#999999"));
    editor.add("LinearGradient", "ramp", json!({"Rotate": 30}));
    let mut random = fastrand::Rng::with_seed(9042);
    for child in ["draw", "ramp"] {
        let picture = editor.picture(json!({"childId": child}));
        for _ in 0..40 {
            let (x, y, columns) = (random.u32(..140), random.u32(..85), random.u32(1..=20));
            let request = json!({"childId": child, "x": x, "y": y, "columns": columns, "rows": 5});
            for (pixel, at) in list(&editor.call("readPixels", request)["pixels"]).iter().zip(0..) {
                let shown = picture.get_pixel(x + at % columns, y + at / columns)[0];
                let read = 255.0 * pixel[0].as_f64().unwrap().min(1.0);
                assert!((read - f64::from(shown)).abs() < 1.5, "{child} at {x}, {y}");
            }
        }
        for x in [159, u32::MAX] {
            let beyond = json!({"childId": child, "x": x, "y": 0, "columns": 2});
            editor.fails("readPixels", beyond, "INVALID_PARAM");
        }
    }
}

#[test]
fn outputs_are_summarised_by_their_type() {
    let mut editor = Editor::start();
    editor.add("CubeMesh", "cube", json!({"Scale": 2}));
    editor.add("QuadMesh", "quad", json!({}));
    editor.add("LinearGradient", "image", json!({}));
    editor.add("LinePoints", "points", json!({"Count": 3, "Length": 2}));

    let cube =
        editor
            .call("getOutput", json!({"childId": "cube", "dumpObj": editor.path("out/cube.obj")}))
            ["value"]
            .take();
    assert_eq!(
        json!([cube["faceCount"], cube["boundsMax"], cube["volume"], cube["boundaryEdges"]]),
        json!([12, [1.0, 1.0, 1.0], 8.0, 0])
    );
    let obj = std::fs::read_to_string(editor.path("out/cube.obj")).unwrap();
    assert_eq!(obj.lines().filter(|line| line.starts_with("f ")).count(), 12);
    assert_eq!(editor.output("quad")["boundaryEdges"], 4);

    let image = editor.call("getOutput", json!({"childId": "image"}));
    assert_eq!(
        json!([image["valueType"], image["value"]["width"], image["value"]["height"]]),
        json!(["Texture2D", 160, 90])
    );
    assert_eq!(image["value"]["format"], "R16G16B16A16_Float");
    let points = editor
        .call("getOutput", json!({"childId": "points", "readOffset": 2, "readCount": 5}))["value"]
        .take();
    assert_eq!(json!([points["elementCount"], points["boundsMin"][0]]), json!([3, -1.0]));
    let [last] = list(&points["elements"]) else { panic!("{points}") };
    assert_eq!(json!([last["index"], last["position"]]), json!([2, [1.0, 0.0, 0.0]]));
}

#[test]
fn an_edit_reruns_only_what_it_dirtied() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.add("RenderTarget", "target", json!({}));
    editor.wire("draw", "target");
    editor.pin("target");
    let updated = |editor: &mut Editor| {
        editor.pump(1);
        editor.call("getUpdateStats", json!({}))["bySymbol"].take()
    };
    assert_eq!(updated(&mut editor), json!({"CubeMesh": 1, "DrawMesh": 1, "RenderTarget": 1}));
    assert_eq!(updated(&mut editor), json!({}));
    editor.set("draw.Color", json!("#ff0000"));
    assert_eq!(updated(&mut editor), json!({"DrawMesh": 1, "RenderTarget": 1}));

    let profile = editor.call("getUpdateStats", json!({"profile": true}));
    let target =
        list(&profile["operators"]).iter().find(|operator| operator["name"] == "target").unwrap();
    assert!(profile["updates"] == 3 && number(&target["milliseconds"]) > 0.0, "{profile}");
    assert_eq!(target["gpuBytes"], 160 * 90 * 8);
}

#[test]
fn metrics_count_the_last_picture_and_return_to_their_baseline() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.pump(1);
    let baseline = editor.call("getMetrics", json!({}));
    editor.picture(json!({}));
    assert_eq!(baseline["renderStats"], json!({"DrawCalls": 1, "Triangles": 12}));
    editor.add("RenderTarget", "target", json!({"Resolution": [256, 256]}));
    editor.output("target");
    let bytes =
        |editor: &mut Editor| number(&editor.call("getMetrics", json!({}))["resources"]["bytes"]);
    assert_eq!(bytes(&mut editor) - number(&baseline["resources"]["bytes"]), 256.0 * 256.0 * 8.0);
    editor.call("undo", json!({}));
    assert_eq!(bytes(&mut editor), number(&baseline["resources"]["bytes"]));
}
