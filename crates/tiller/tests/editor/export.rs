//! Exporting sequences, GIFs and video.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use image::AnimationDecoder;
use serde_json::Value;

use crate::harness::{Editor, centre, json};

fn export(editor: &mut Editor, request: Value) -> Value {
    editor.call("startRender", request);
    finished(editor)
}

fn finished(editor: &mut Editor) -> Value {
    loop {
        let status = editor.call("getRenderStatus", json!({}));
        if status["isExporting"] == false {
            return status;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn files(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A cube whose size depends on the frames before.
fn growing_cube() -> Editor {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.add("Damp", "damp", json!({"Damping": 0.9}));
    for (seconds, value) in [(0.0, 0.2), (0.1, 1.0)] {
        editor.call(
            "setKeyframe",
            json!({"childId": "damp", "inputName": "Value", "timeInSecs": seconds, "value": value}),
        );
    }
    editor.wire("damp", "cube.Scale");
    editor
}

#[test]
fn an_export_does_not_count_as_the_last_picture_drawn() {
    let mut editor = growing_cube();
    editor.picture(json!({}));
    let path = editor.path("f.png");
    export(&mut editor, json!({"path": path, "durationSecs": 0.5, "fps": 10}));
    editor.output("damp");
    assert_eq!(editor.call("getMetrics", json!({}))["renderStats"]["Triangles"], 12);
}

#[test]
fn a_range_of_frames_is_those_of_the_whole_and_equals_screenshots() {
    let mut editor = growing_cube();
    assert_eq!(editor.call("getRenderStatus", json!({}))["state"], "Idle");
    let (whole, part) = (editor.path("whole/f.png"), editor.path("part/##-f.png"));
    let status = export(&mut editor, json!({"path": whole, "durationSecs": 0.5, "fps": 10}));
    assert_eq!(
        json!([status["state"], status["frameIndex"], status["progress"]]),
        json!(["Done", 5, 1.0])
    );
    export(
        &mut editor,
        json!({"path": part, "durationSecs": 0.5, "fps": 10, "firstFrame": 2, "lastFrame": 3}),
    );
    assert_eq!(files(&editor.path("whole")).len(), 5);
    assert_eq!(files(&editor.path("part")), ["02-f.png", "03-f.png"]);

    let read = |name: &str| image::open(editor.path(name)).unwrap().into_rgba8();
    let (third, fourth) = (read("whole/f_00002.png"), read("whole/f_00003.png"));
    assert!(third != fourth && third == read("part/02-f.png") && fourth == read("part/03-f.png"));
    assert!(fourth == editor.picture(json!({"timeInSecs": 0.3})));
}

#[test]
fn a_gif_keeps_time_and_colour() {
    let mut editor = Editor::start();
    editor.add("RenderTarget", "flat", json!({"ClearColor": "#c86432"}));
    let path = editor.path("a.gif");
    export(&mut editor, json!({"path": path, "childId": "flat", "durationSecs": 0.2, "fps": 30}));
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    let frames =
        image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let length: Duration = frames.iter().map(|frame| Duration::from(frame.delay())).sum();
    assert_eq!(
        (frames.len(), length, centre(frames[5].buffer())),
        (6, Duration::from_millis(200), [200, 100, 50, 255])
    );
}

#[test]
fn video_has_the_right_colours_and_alpha() {
    if Command::new("ffmpeg").arg("-version").output().is_err() {
        return eprintln!("skipped: ffmpeg is not installed");
    }
    let mut editor = Editor::start();
    editor.add("RenderTarget", "flat", json!({"ClearColor": "#e0308080", "Resolution": [32, 16]}));
    let straight = centre(&editor.picture(json!({"childId": "flat"})));
    let on_black = [0, 1, 2]
        .map(|channel| (u32::from(straight[channel]) * u32::from(straight[3]) / 255) as u8);
    let cases = [
        ("-y http:a.mp4", "h264", [on_black[0], on_black[1], on_black[2], 255]),
        ("b.webm", "libvpx-vp9", straight),
        ("c.mov", "prores", straight),
    ];
    for (name, decoder, expected) in cases {
        let path = editor.path("out").join(name);
        let (width, height) = if decoder == "h264" { (32, 16) } else { (33, 17) };
        editor.set("flat.Resolution", json!([width, height]));
        let status = export(
            &mut editor,
            json!({"path": path, "childId": "flat", "durationSecs": 0.1, "fps": 30}),
        );
        assert_eq!(status["state"], "Done", "{status}");
        let mut ffmpeg = Command::new("ffmpeg");
        let decoded = ffmpeg
            .args(["-c:v", decoder, "-i"])
            .arg(&path)
            .args(["-f", "rawvideo", "-pix_fmt", "rgba", "-"]);
        let decoded = decoded.output().unwrap().stdout;
        assert_eq!(decoded.len(), 3 * width * height * 4, "{name}");
        assert!(
            decoded.iter().zip(expected.iter().cycle()).all(|(a, b)| a.abs_diff(*b) <= 3),
            "{name}: {:?}, not {expected:?}",
            &decoded[..4]
        );
    }
    assert_eq!(files(&editor.path("out")).len(), 3);
}

#[test]
fn the_editor_answers_during_an_export_and_cancelling_keeps_the_old_file() {
    let mut editor = growing_cube();
    let path = editor.write("out/a.gif", "the old one");
    let request = json!({"path": path, "durationSecs": 500});
    assert_eq!(editor.call("startRender", request.clone())["frameCount"], 25_000);
    editor.fails("startRender", request, "RENDER_NOT_READY");
    editor.set("draw.Color", json!("#ff0000"));
    assert_eq!(centre(&editor.picture(json!({})))[1], 0);
    editor.call("cancelRender", json!({}));
    assert_eq!(editor.call("getRenderStatus", json!({}))["state"], "Cancelled");
    assert_eq!(
        (files(&editor.path("out")), std::fs::read(path).unwrap()),
        (vec!["a.gif".into()], b"the old one".into())
    );
}

#[test]
fn an_export_too_long_to_simulate_is_refused_before_it_starts() {
    let mut editor = growing_cube();
    let request = json!({"path": editor.path("long.gif"), "durationSecs": 601});
    assert!(editor.fails("startRender", request, "BAD_DURATION").detail.contains("600 s"));
}

#[test]
fn a_failure_names_its_cause_and_leaves_no_file() {
    let mut editor = Editor::start_with(|launch| launch.env("PATH", ""));
    let out = editor.path("out");
    let request = |name: &str| json!({"path": out.join(name), "durationSecs": 0.1});
    editor.fails("startRender", request("a.gif"), "RENDER_NOT_READY");
    editor.add("LoadImage", "load", json!({"Path": "gone.png"}));
    editor.pin("load");
    editor.fails("startRender", request("a.txt"), "BAD_PATH");
    editor.fails("startRender", json!({"path": out.join("a.gif")}), "BAD_DURATION");
    editor.fails(
        "startRender",
        json!({"path": out.join("a.gif"), "durationSecs": 1, "lastFrame": 50}),
        "BAD_DURATION",
    );
    editor.fails(
        "startRender",
        json!({"path": out.join("a.mp4"), "durationSecs": 1, "width": 33}),
        "INVALID_PARAM",
    );
    assert!(
        editor.fails("startRender", request("a.mp4"), "RENDER_NOT_READY").detail.contains("ffmpeg")
    );
    let status = export(&mut editor, request("a.gif"));
    assert!(
        status["state"] == "Failed" && status["message"].as_str().unwrap().contains("gone.png"),
        "{status}"
    );
    assert_eq!(files(&out), [""; 0]);
}
