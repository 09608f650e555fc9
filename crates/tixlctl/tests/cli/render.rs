//! `tixlctl render`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use tiller_client::Launch;

use crate::harness::{Desk, tiller_exe};

const RENDER: &str = "render projects/_agentTests --size 32x18 --fps 10";

/// A saved project whose picture fades from black to red in a second, behind a damper. Its editor keeps a journal.
fn fade() -> Desk {
    let mut desk = Desk::new();
    let editor = Launch::new()
        .exe(tiller_exe())
        .journal(true)
        .projects(desk.path("projects"))
        .start()
        .unwrap();
    let key = |seconds| json!({"method": "setKeyframe", "childId": "damp", "inputName": "Value", "timeInSecs": seconds, "value": seconds});
    let requests = json!([
        {"method": "addOp", "symbolName": "Damp", "name": "damp", "inputs": {"Damping": 0.5}},
        {"method": "addOp", "symbolName": "RgbaToColor", "name": "color", "inputs": {"G": 0, "B": 0, "A": 1}},
        {"method": "addOp", "symbolName": "RenderTarget"},
        key(0),
        key(1),
        {"method": "connect", "sourceChildId": "damp", "targetChildId": "color", "targetInput": "R"},
    ]);
    let mut client = editor.connect().unwrap();
    let target =
        client.call_raw("batch", json!({"requests": requests})).unwrap()["results"][2]["childId"]
            .take();
    client
        .call_raw(
            "connect",
            json!({"sourceChildId": "color", "targetChildId": target, "targetInput": "ClearColor"}),
        )
        .unwrap();
    client.call_raw("save", json!({})).unwrap();
    (desk.port, desk.editor) = (editor.port(), Some(editor));
    desk
}

fn render(desk: &Desk, arguments: &str) -> crate::harness::Outcome {
    desk.run(&RENDER.split(' ').chain(arguments.split(' ')).collect::<Vec<_>>())
}

/// The colour of each picture in a folder, by name.
fn colours(folder: &Path) -> BTreeMap<String, [u8; 4]> {
    let read = |entry: std::fs::DirEntry| {
        (
            entry.file_name().into_string().unwrap(),
            image::open(entry.path()).unwrap().into_rgba8().get_pixel(0, 0).0,
        )
    };
    std::fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap())).collect()
}

#[test]
fn parts_spread_by_gnu_parallel_add_up_to_the_whole() {
    let desk = fade();
    render(&desk, "-o whole").exits(0).says("10 frames");
    let whole = colours(&desk.path("whole"));
    assert!(whole.values().is_sorted() && whole["frame_00009.png"][0] > 200, "{whole:?}");

    let mut parallel = Command::new("parallel");
    parallel
        .args(["--will-cite", "--quote", env!("CARGO_BIN_EXE_tixlctl")])
        .args(RENDER.split(' '));
    parallel.args("-o parts --frames {} ::: 0..3 4 5..9".split(' ')).current_dir(desk.path(""));
    let Ok(output) = parallel.env("HOME", desk.path("")).env_remove("TIXL_EXE").output() else {
        return eprintln!("skipped: GNU parallel is not installed");
    };
    assert!(output.status.success(), "{output:?}");
    assert_eq!(colours(&desk.path("parts")), whole);
}

#[test]
fn set_makes_a_variant_and_unsaved_edits_are_named_but_not_used() {
    let desk = fade();
    desk.ok(&["call", "setInput", r#"{"childId": "color", "inputName": "G", "value": 1}"#]);
    let saved = std::fs::read(desk.path("projects/_agentTests/project.json")).unwrap();
    render(&desk, "-o a.png --frames 0 --set color.R=1 --set color.B=0.2")
        .exits(0)
        .says("1 unsaved edit");
    render(&desk, "-o b.png --frames 0 --set RenderTarget.ClearColor=#102030").exits(0);
    render(&desk, "-o c.png --frames 0 --attach --op RenderTarget").exits(0);
    for (name, expected) in
        [("a", [255, 0, 51, 255]), ("b", [16, 32, 48, 255]), ("c", [0, 255, 0, 255])]
    {
        let picture = image::open(desk.path(&format!("{name}_00000.png"))).unwrap().into_rgba8();
        assert_eq!(picture.get_pixel(0, 0).0, expected, "{name}");
    }
    assert_eq!(std::fs::read(desk.path("projects/_agentTests/project.json")).unwrap(), saved);
    assert_eq!(desk.json(&["call", "revert"])["droppedEdits"], 1);
}

#[test]
fn mistakes_are_named() {
    let desk = fade();
    render(&desk, "-o a.avi").exits(1).says(".mp4");
    render(&desk, "-o a.gif --frames 5..2").exits(2);
    render(&desk, "-o a.gif --set colour.R=1").exits(1).says("color");
    render(&desk, "-o a.gif --set x.R=1").exits(1).says("RenderTarget").says("damp");
    desk.run(&["render", "Nowhere", "-o", "a.gif"]).exits(1).says("Nowhere");
    assert!(!desk.path("a.gif").exists());
}

#[test]
fn an_own_operator_that_does_not_compile_fails_the_pictures_that_use_it() {
    let desk = Desk::with_editor();
    desk.ok(&["new-operator", "Mine"]);
    for (kind, name) in [("LinearGradient", "source"), ("Mine", "mine")] {
        desk.ok(&["add", kind, "--name", name]);
    }
    desk.ok(&["connect", "source", "mine.Image"]);
    desk.ok(&["save"]);
    render(&desk, "-o good.gif --frames 0").exits(0);
    desk.write("projects/_agentTests/operators/Mine.wgsl", "fn broken(");
    desk.run(&["reload"]).exits(1);
    let fails = |arguments: &str| {
        render(&desk, &format!("-o bad.png --frames 0{arguments}"))
            .exits(1)
            .says("does not compile")
            .says("1 | fn broken(");
        assert!(!desk.path("bad_00000.png").exists());
    };
    fails("");
    fails(" --attach --op mine");
    desk.ok(&["add", "Blur", "--name", "blur"]);
    desk.ok(&["connect", "mine", "blur.Image"]);
    desk.ok(&["save"]);
    fails(" --op blur");
    fails("");
    render(&desk, "-o unused.gif --frames 0 --op source").exits(0);
}

#[test]
fn the_length_comes_from_the_root_whatever_is_in_focus() {
    let desk = fade();
    desk.ok(&["add", "LinearGradient", "--name", "inner"]);
    let group = desk.json(&["combine", "Nest", "inner"])["childId"].take();
    desk.ok(&["enter", group.as_str().unwrap()]);
    let words = "render --attach --op inner -o out --size 32x18 --fps 10";
    desk.run(&words.split(' ').collect::<Vec<_>>()).exits(0).says("10 frames");
}

#[test]
fn set_output_chooses_the_picture_whatever_its_type() {
    let desk = Desk::with_cube();
    desk.ok(&["add", "RenderTarget", "ClearColor=#102030", "--name", "plain"]);
    desk.ok(&["set-output", "draw"]);
    desk.run(&["set-output", "plain.Nothing"]).exits(1).says("no such output");
    desk.ok(&["set-output", "plain"]);
    desk.ok(&["save"]);
    render(&desk, "-o a.png --frames 0").exits(0);
    assert_eq!(desk.centre("a_00000.png"), [16, 32, 48]);
    desk.ok(&["undo"]);
    desk.run(&["graph"]).says("output Output: Command\n(parent) Output<-draw.Output");
}
