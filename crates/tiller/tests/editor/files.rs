//! Full disks, and links that lead where the editor should not write.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::{Editor, json};

const PROJECT_FILE: &str = "projects/_agentTests/project.json";

fn on_a_small_disk(journal: bool) -> Editor {
    Editor::start_with(|launch| {
        launch
            .exe(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/editor/small_disk.sh"))
            .env("TILLER", env!("CARGO_BIN_EXE_tiller"))
            .env("WGPU_BACKEND", "noop")
            .journal(journal)
    })
}

#[test]
fn an_edit_or_undo_that_does_not_fit_in_the_journal_is_not_made() {
    let mut editor = on_a_small_disk(true);
    let set = |text: &str| json!({"childId": "s", "inputName": "InputString", "value": text});
    editor.add("String", "s", json!({"InputString": "x".repeat(40_000)}));
    editor.call("setInput", set("kept"));

    let large = set(&"y".repeat(40_000));
    editor.fails("setInput", large.clone(), "SAVE_FAILED");
    let step = json!({"method": "dispatch", "action": "SetInput", "args": large});
    editor.fails("batch", json!({"requests": [step]}), "SAVE_FAILED");
    editor.fails("undo", json!({}), "SAVE_FAILED");
    assert_eq!(editor.output("s"), "kept");
    assert_eq!(editor.call("getContext", json!({}))["canRedo"], false);

    editor.add("Value", "fits", json!({}));
    let acknowledged = editor.graph();
    editor.crash_and_restart();
    assert_eq!(editor.graph(), acknowledged);
}

#[test]
fn a_save_that_does_not_fit_keeps_the_old_file_and_the_edits() {
    let mut editor = on_a_small_disk(false);
    editor.call("openProject", json!({"name": "_agentTests"}));
    editor.add("String", "s", json!({"InputString": "old"}));
    editor.call("save", json!({}));
    let old = fs::read(editor.path(PROJECT_FILE)).unwrap();
    let new = "x".repeat(100_000);
    editor.set("s.InputString", json!(new));

    assert!(editor.fails("save", json!({}), "SAVE_FAILED").detail.contains("project.json"));
    editor.fails("save", json!({"name": "Copy"}), "SAVE_FAILED");
    assert!(!editor.path("projects/Copy").exists());
    assert_eq!(
        (fs::read(editor.path(PROJECT_FILE)).unwrap(), editor.output("s")),
        (old, json!(new))
    );
}

#[test]
fn nothing_is_written_through_a_link() {
    let mut editor = Editor::start();
    let text = fs::read_to_string(editor.path(PROJECT_FILE)).unwrap();
    let victim = editor.write("elsewhere/notes.txt", &text);
    let link = |name: &str| {
        let path = editor.path("projects/_agentTests").join(name);
        _ = fs::remove_file(&path);
        symlink(&victim, &path).unwrap();
        path
    };
    for name in [
        "project.json",
        ".gitignore",
        ".tiller/.gitignore",
        ".tiller/lock",
        ".tiller/draft",
        ".tiller/a.journal",
    ] {
        link(name);
    }
    let [png, obj, cue, gif] = ["a.png", "a.obj", "a.cue", "a.gif"].map(link);

    editor.crash_and_restart();
    editor.call("startRecording", json!({"path": cue}));
    editor.show_cube();
    editor.call("stopRecording", json!({}));
    editor.call("screenshot", json!({"path": png}));
    editor.call("getOutput", json!({"childId": "cube", "dumpObj": obj}));
    editor.call("startRender", json!({"path": gif, "durationSecs": 0.02}));
    while gif.is_symlink() {
        assert_ne!(editor.call("getRenderStatus", json!({}))["state"], "Failed");
    }
    editor.call("save", json!({}));
    assert_eq!(fs::read_to_string(&victim).unwrap(), text);
    assert_eq!(fs::read_dir(editor.path("elsewhere")).unwrap().count(), 1);
    assert!(fs::read_to_string(cue).unwrap().contains("CubeMesh"));
}

#[test]
fn pipes_in_a_project_hold_up_nothing() {
    let mut editor = Editor::start();
    let pipes = [".tiller/lock", ".tiller/a.journal", "operators/Pipe.wgsl", "assets/pipe.png"];
    let pipes = pipes.map(|name| editor.path("projects/_agentTests").join(name));
    fs::remove_file(&pipes[0]).unwrap();
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    editor.crash_and_restart();
    editor.add("LoadImage", "image", json!({"Path": "pipe.png"}));
    assert!(editor.output("image").is_null());
    assert!(editor.fails("save", json!({}), "SAVE_FAILED").detail.contains("not a plain file"));
}
