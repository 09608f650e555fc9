//! Model files: the samples against their published figures, and small files that we write.

use std::net::TcpListener;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::Value;

use crate::harness::{Editor, centre, json, list, sample_data};

/// An editor that shows `model`, a LoadGltfScene, through `draw`.
fn viewer() -> Editor {
    let mut editor = Editor::start();
    editor.add("LoadGltfScene", "model", json!({}));
    editor.add("DrawScene", "draw", json!({}));
    editor.wire("model", "draw.Scene");
    editor.pin("draw");
    editor
}

fn show(editor: &mut Editor, path: &Path) -> Value {
    editor.set("model.Path", json!(path));
    editor.call("screenshot", json!({"fit": true}))["stats"].take()
}

fn show_json(editor: &mut Editor, name: &str, gltf: &Value) -> Value {
    let path = editor.write(name, gltf.to_string());
    show(editor, &path)
}

/// A square that faces the camera, as a strip, with two keys that move it 1 to the right in a second.
fn square() -> Value {
    let floats: [f32; 20] = [
        -0.5, -0.5, 0.0, 0.5, -0.5, 0.0, -0.5, 0.5, 0.0, 0.5, 0.5, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0,
        1.0, 0.0, 0.0,
    ];
    let data = BASE64_STANDARD.encode(floats.map(f32::to_le_bytes).as_flattened());
    let accessor = |offset, count, kind| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": kind});
    json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 80, "uri": format!("data:application/octet-stream;base64,{data}")}],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "accessors": [accessor(0, 4, "VEC3"), accessor(48, 2, "SCALAR"), accessor(56, 2, "VEC3")],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 1, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
        "animations": [{
            "name": "Slide",
            "samplers": [{"input": 1, "output": 2}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        }],
    })
}

#[test]
fn every_sample_has_its_triangles_and_bounds_and_is_framed() {
    let Some(folder) = sample_data("gltf") else { return };
    let expected: Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let mut editor = viewer();
    editor.add("LoadObj", "obj", json!({}));
    for model in
        list(&expected).iter().filter(|model| !model["file"].as_str().unwrap().contains("Draco"))
    {
        let file = model["file"].as_str().unwrap();
        let operator = if file.ends_with(".obj") { "obj" } else { "model" };
        editor.set(&format!("{operator}.Path"), json!(folder.join(file)));
        let summary = editor.output(operator);
        assert_eq!(summary["faceCount"], model["triangles"], "{file}");
        for (ours, theirs) in [("boundsMin", "min"), ("boundsMax", "max")] {
            for (axis, wanted) in list(&model["bounds"][theirs]).iter().enumerate() {
                let error = summary[ours][axis].as_f64().unwrap() - wanted.as_f64().unwrap();
                assert!(error.abs() < 1e-4, "{file}: {ours} is {}", summary[ours]);
            }
        }
        if operator == "model" {
            let content =
                editor.call("screenshot", json!({"fit": true}))["stats"]["contentBounds"].take();
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| content[key].as_u64().unwrap());
            assert!(
                x > 0 && y > 0 && x + width < 160 && y + height < 90,
                "{file} is cut off: {content}"
            );
            assert!(width > 110 || height > 55, "{file} is small: {content}");
            assert_eq!(
                editor.call("getMetrics", json!({}))["renderStats"]["Triangles"],
                model["triangles"],
                "{file}"
            );
        }
    }
    assert_eq!(editor.log("warn"), [""; 0]);
}

#[test]
fn skins_and_morph_targets_move() {
    let Some(folder) = sample_data("gltf") else { return };
    let mut editor = viewer();
    editor.add("Transform", "turned", json!({"Rotation": [20, 50, 0]}));
    editor.wire("draw", "turned");
    editor.pin("turned");
    for file in
        ["Fox/glTF-Binary/Fox.glb", "AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf"]
    {
        show(&mut editor, &folder.join(file));
        let [early, late] =
            [0.0, 1.0].map(|time| editor.picture(json!({"fit": true, "timeInSecs": time})));
        assert!(early != late, "{file} stands still");
    }
}

#[test]
fn linear_colours_are_encoded_and_a_byte_order_mark_is_ignored() {
    let mut editor = viewer();
    let path =
        editor.write("my model é.gltf", format!("\u{feff}{:#}", square()).replace('\n', "\r\n"));
    show(&mut editor, &path);
    assert_eq!(centre(&editor.picture(json!({}))), [188, 0, 255, 255]);
}

#[test]
fn animations_loop_and_can_be_chosen_timed_and_stopped() {
    let mut editor = viewer();
    show_json(&mut editor, "square.gltf", &square());
    // One unit is 50 pixels, and the square's left edge rests at 75.
    let left_edge = |editor: &mut Editor, seconds: f64| {
        let request = json!({"timeInSecs": seconds, "width": 200, "height": 100});
        editor.call("screenshot", request)["stats"]["contentBounds"]["x"].as_u64().unwrap()
    };
    assert_eq!([0.0, 0.5, 1.2].map(|seconds| left_edge(&mut editor, seconds)), [75, 100, 85]);
    editor.set("draw.AnimationSpeed", json!(0.4));
    editor.set("draw.Animation", json!("slide"));
    assert_eq!(left_edge(&mut editor, 0.5), 85);
    editor.add("Value", "clock", json!({"Float": 2}));
    editor.wire("clock", "draw.AnimationTime");
    assert_eq!(left_edge(&mut editor, 0.5), 115);
    editor.set("draw.PlayAnimation", json!(false));
    assert_eq!(left_edge(&mut editor, 0.5), 75);
    editor.set("draw.PlayAnimation", json!(true));
    editor.set("draw.Animation", json!("Run"));
    assert_eq!(left_edge(&mut editor, 0.5), 75);
    assert!(editor.log("warn")[0].contains("Slide"), "the warning lists what there is");
}

#[test]
fn a_broken_file_is_named_with_its_fault() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/square.bin", server.local_addr().unwrap());
    let faults = [
        ("/buffers/0/uri", json!(url), "only embedded data and relative paths"),
        ("/buffers/0/uri", json!("gone%20away.bin"), "gone away.bin"),
        ("/bufferViews/0/byteLength", json!(81), "past the end"),
        ("/accessors/0/count", json!(400), "past the end"),
        ("/accessors/0/count", json!(1_u64 << 60), "over the limit"),
        ("/accessors/0/type", json!("VEC2"), "2 components"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "no accessor 9"),
        ("/nodes/0", json!({"mesh": 0, "children": [0]}), "contains itself"),
        ("/asset/version", json!("1.0"), "only version 2"),
    ];
    let mut files: Vec<_> = (faults.into_iter())
        .map(|(pointer, value, message)| {
            let mut gltf = square();
            *gltf.pointer_mut(pointer).unwrap() = value;
            (gltf, message)
        })
        .collect();
    let mut compressed = square();
    compressed["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    files.push((compressed, "KHR_draco_mesh_compression"));

    let mut editor = viewer();
    for (index, (gltf, message)) in files.into_iter().enumerate() {
        assert_eq!(show_json(&mut editor, &format!("{index}.gltf"), &gltf)["coverage"], 0.0);
        let log = editor.log("warn");
        assert!(log.len() == index + 1 && log[index].contains(message), "{message}: {log:#?}");
    }
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err(), "a URL was followed");
}

#[test]
fn a_model_draws_without_a_missing_texture_and_takes_it_up_when_it_appears() {
    let mut gltf = square();
    gltf["images"] = json!([{"uri": "red.png"}]);
    gltf["textures"] = json!([{"source": 0}]);
    gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    let mut editor = viewer();
    show_json(&mut editor, "square.gltf", &gltf);
    assert_eq!(centre(&editor.picture(json!({}))), [188, 0, 255, 255]);
    assert!(editor.log("warn")[0].contains("red.png"));

    image::RgbImage::from_pixel(2, 2, [255, 0, 0].into()).save(editor.path("red.png")).unwrap();
    assert_eq!(centre(&editor.picture(json!({}))), [188, 0, 0, 255]);
}

#[test]
fn an_obj_file_reads_however_it_was_saved() {
    let mut editor = Editor::start();
    let text = "\u{feff}v 0 0 0\r\nv 2 0 0\r\n\r\nv 2 1 0\r\nv 0 1 0\r\nmtllib gone.mtl\r\nusemtl é\r\nf 1 2 3 4\r\n";
    for (name, ending) in [("crlf", "\r\n"), ("cr", "\r")] {
        let path = editor.write(&format!("a {name} quad.obj"), text.replace("\r\n", ending));
        editor.add("LoadObj", name, json!({"Path": path, "ScaleFactor": 2}));
        let summary = editor.output(name);
        assert_eq!((&summary["faceCount"], &summary["boundsMax"][0]), (&json!(2), &json!(4.0)));
    }
}

#[test]
fn an_obj_index_before_the_start_of_its_list_is_a_broken_asset() {
    let mut editor = Editor::start();
    for (name, corner) in [("vertex", "-11/1/1"), ("uv", "3/-11/1"), ("normal", "3/1/-11")] {
        let text = format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 {corner}\n");
        editor.add("LoadObj", name, json!({"Path": editor.write(&format!("{name}.obj"), text)}));
        let finding = editor.call("diagnose", json!({"childId": name}))["findings"][0].take();
        assert_eq!(finding["code"], "BROKEN_ASSET", "{name}: {finding}");
        assert!(finding["message"].as_str().unwrap().contains("out of bounds"), "{finding}");
    }
}
