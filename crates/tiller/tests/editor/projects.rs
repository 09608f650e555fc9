//! Saving, recovery and switching: no acknowledged edit is ever lost, and no file changes unasked.

use std::time::Duration;

use crate::harness::{Editor, json, list};

const FILE: &str = "projects/_agentTests/project.json";

fn file(editor: &Editor) -> String {
    std::fs::read_to_string(editor.path(FILE)).unwrap()
}

fn open(editor: &mut Editor, name: &str) -> serde_json::Value {
    editor.call("openProject", json!({"name": name}))
}

#[test]
fn files_change_only_on_save_and_revert_drops_the_rest() {
    let mut editor = Editor::start();
    let empty = file(&editor);
    editor.add("Value", "v", json!({"Float": 1}));
    assert_eq!(file(&editor), empty);
    editor.call("save", json!({}));
    let saved = file(&editor);
    assert_ne!(saved, empty);

    editor.set("v.Float", json!(2));
    assert_eq!(editor.call("getContext", json!({}))["project"]["hasUnsavedEdits"], true);
    assert_eq!(editor.call("revert", json!({}))["droppedEdits"], 1);
    assert_eq!(editor.output("v"), 1.0);
    editor.crash_and_restart();
    assert_eq!(open(&mut editor, "_agentTests")["recoveredEdits"], 0);
    editor.call("save", json!({}));
    assert_eq!(file(&editor), saved);
}

#[test]
fn unsaved_edits_outlast_a_switch_a_shutdown_and_a_crash() {
    let mut editor = Editor::start();
    editor.add("Value", "v", json!({"Float": 1}));
    open(&mut editor, "_Te");
    editor.add("Value", "v", json!({"Float": 2}));
    let projects = editor.call("listProjects", json!({}))["projects"].take();
    let states: Vec<_> = list(&projects)
        .iter()
        .map(|it| json!([it["name"], it["isOpen"], it["hasUnsavedEdits"]]))
        .collect();
    assert_eq!(states, [json!(["_agentTests", false, true]), json!(["_Tests", true, true])]);

    editor.call("shutdown", json!({}));
    assert!(editor.process.wait(Duration::from_secs(30)).is_some());
    editor.crash_and_restart();
    assert_eq!(editor.output("v"), 2.0, "the last project reopens");
    editor.set("v.Float", json!(3));
    editor.crash_and_restart();
    assert_eq!(open(&mut editor, "_Tests")["recoveredEdits"], 2);
    assert_eq!(editor.output("v"), 3.0);
    assert_eq!(open(&mut editor, "_agentTests")["recoveredEdits"], 1);
    assert_eq!(editor.output("v"), 1.0);
}

#[test]
fn a_private_editor_keeps_its_edits_in_memory_only() {
    let mut editor = Editor::start_with(|launch| launch.journal(false).project("_agentTests"));
    editor.add("Value", "v", json!({"Float": 1}));
    open(&mut editor, "_Tests");
    open(&mut editor, "_agentTests");
    assert_eq!(editor.output("v"), 1.0);
    editor.crash_and_restart();
    assert_eq!(editor.graph()["children"], json!([]));
}

#[test]
fn a_file_edited_by_hand_is_picked_up_and_never_overwritten() {
    let mut editor = Editor::start();
    editor.add("Value", "v", json!({"Float": 111}));
    editor.call("save", json!({}));
    editor.write(FILE, file(&editor).replace("111", "222"));
    open(&mut editor, "_agentTests");
    assert_eq!(editor.output("v"), 222.0);

    editor.set("v.Float", json!(333));
    let theirs = file(&editor).replace("222", "444");
    editor.write(FILE, &theirs);
    let reloaded = editor.call("reload", json!({"project": "_agentTests"}));
    assert!(reloaded["warnings"][0].to_string().contains("changed on disk"), "{reloaded}");
    editor.fails("save", json!({}), "CONFLICT");
    assert_eq!((file(&editor), editor.output("v")), (theirs.clone(), json!(333.0)));
    assert_eq!(editor.call("save", json!({"name": "Mine"}))["name"], "Mine");
    assert_eq!((file(&editor), editor.output("v")), (theirs, json!(333.0)));
}

#[test]
fn two_editors_on_one_project_lose_neither_sides_work() {
    let mut editor = Editor::start();
    let other = editor.start_another();
    let mut other_client = other.connect().unwrap();
    editor.add("Value", "mine", json!({}));
    other_client.call_raw("addOp", json!({"symbolName": "Value", "name": "theirs"})).unwrap();
    other_client.call_raw("save", json!({})).unwrap();
    editor.fails("save", json!({}), "CONFLICT");
    editor.crash_and_restart();
    assert!(file(&editor).contains("theirs"));
    assert_eq!(editor.graph()["children"][0]["name"], "mine");
}

#[test]
fn a_broken_project_gives_its_line_and_leaves_the_open_one_alone() {
    let mut editor = Editor::start();
    editor.call("newProject", json!({"name": "Broken"}));
    editor.write("projects/Broken/project.json", "{\n  \"formatVersion\": 1,\n  oops\n}");
    editor.add("Value", "v", json!({"Float": 1}));
    let error = editor.fails("openProject", json!({"name": "Broken"}), "OPEN_FAILED");
    assert_eq!((error.diagnostics[0].line, editor.output("v")), (3, json!(1.0)));
    editor.fails("newProject", json!({"name": "other.broken"}), "CREATE_FAILED");
}

#[test]
fn an_edit_is_journalled_somewhere_or_else_refused() {
    let mut editor = Editor::start();
    let (own, spare) =
        (editor.path("projects/_agentTests/.tiller"), editor.path("projects/.tiller"));
    for folder in [&own, &spare] {
        std::fs::remove_dir_all(folder).unwrap();
        std::fs::write(folder, "in the way").unwrap();
    }
    let add = json!({"symbolName": "Value", "name": "v"});
    editor.fails("addOp", add.clone(), "SAVE_FAILED");
    assert_eq!(editor.graph()["children"], json!([]));

    std::fs::remove_file(&spare).unwrap();
    editor.call("addOp", add);
    let saved = file(&editor);
    editor.fails("save", json!({}), "SAVE_FAILED");
    editor.crash_and_restart();
    assert_eq!((editor.output("v"), file(&editor)), (json!(0.0), saved));
}

#[test]
fn being_killed_at_two_hundred_moments_loses_no_acknowledged_edit() {
    // No backend of this name is built in here, so no start pays for a device.
    let mut editor = Editor::start_with(|launch| launch.env("WGPU_BACKEND", "noop"));
    editor.add("Value", "v", json!({}));
    let mut random = fastrand::Rng::with_seed(9042);
    let mut value = 0;
    for _ in 0..200 {
        let (mut client, mut choices) = (editor.connect(), random.fork());
        let writer = std::thread::spawn(move || {
            let set = |value: u32| json!({"childId": "v", "inputName": "Float", "value": value});
            while client.call_raw("setInput", set(value + 1)).is_ok() {
                value += 1;
                if choices.u8(..4) == 0
                    && client.call_raw("save", json!({})).is_err_and(|it| it.is_unreachable())
                {
                    break;
                }
            }
            value
        });
        std::thread::sleep(Duration::from_micros(random.u64(..8000)));
        editor.crash_and_restart();
        let acknowledged = writer.join().unwrap();
        value = editor.output("v").as_f64().unwrap() as u32;
        assert!(
            (acknowledged..=acknowledged + 1).contains(&value),
            "{acknowledged} was acknowledged, {value} came back"
        );
    }
    assert!(value > 0);
    editor.call("save", json!({}));
}
