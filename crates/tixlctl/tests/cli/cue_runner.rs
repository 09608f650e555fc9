//! `tixlctl test` and `tixlctl shrink`: isolation, selection, and ending well.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use mock_tixl::MockTixl;
use serde_json::Value;

use crate::harness::Desk;

const PASSES: &str = r#"{"check": "answers", "method": "ping"}"#;
const FAILS: &str = r#"{"check": "known fault", "method": "ping", "expect": {"frame": -1}}"#;

fn cue_paths(report: &Value) -> Vec<&str> {
    report["cues"].as_array().unwrap().iter().map(|cue| cue["path"].as_str().unwrap()).collect()
}

#[test]
fn finding_nothing_fails() {
    let desk = Desk::new();
    desk.write("cues/_part.cue", PASSES);
    desk.run(&["test", "cues"]).exits(1).says("found no .cue files");
    desk.run(&["test", "gone.cue"]).exits(1).says("there is no file or folder gone.cue");
    desk.run(&["test", "cues/_part.cue", "--filter", "other"])
        .exits(1)
        .says("no cue or check matches");
    desk.run(&["test", "cues/_part.cue", "--shard", "2/2"]).exits(1).says("this shard is empty");
    desk.run(&["test", "cues/_part.cue", "--shard", "0/2"]).exits(2);
    desk.run(&["test", "cues/_part.cue", "--attach"]).exits(3);
}

#[test]
fn shards_share_the_cues_and_filters_pick_checks() {
    let desk = Desk::new();
    desk.write("a.cue", PASSES);
    desk.write("b.cue", format!("{PASSES}\n{FAILS}"));
    desk.write("c.cue", PASSES);
    assert_eq!(
        cue_paths(&desk.json(&["test", "a.cue", "b.cue", "c.cue", "--shard", "1/2"])),
        ["a.cue", "c.cue"]
    );
    desk.run(&["test", ".", "--shard", "2/2"]).exits(1).says("0 of 1 cues ok");
    assert_eq!(cue_paths(&desk.json(&["test", "a.cue", "c.cue", "--filter", "c.cue"])), ["c.cue"]);
    desk.run(&["test", ".", "--filter", "answers"]).exits(0).says("3 passed");
}

#[test]
fn an_id_survives_edits_and_mutes_its_check_visibly() {
    let desk = Desk::new();
    desk.write("cues/a.cue", FAILS);
    let id = desk.json(&["test", "cues", "--list"])["checks"][0]["id"].as_str().unwrap().to_owned();
    desk.write("cues/a.cue", format!("// moved down\n{PASSES}\n{FAILS}"));
    desk.run(&["test", "cues"]).exits(1).says(&format!("failed {id} known fault"));
    desk.write("cues/.cueignore", format!("// known\r\n{id} until it is mended\r\n"));
    desk.run(&["test", "cues/a.cue"])
        .exits(0)
        .says(&format!("ignored {id} known fault"))
        .says("1 passed, 1 ignored");
}

#[test]
fn cues_see_saved_projects_and_cannot_change_them() {
    let desk = Desk::with_editor();
    desk.ok(&["call", "newProject", r#"{"name": "Demo"}"#]);
    desk.ok(&["call", "openProject", r#"{"name": "Demo"}"#]);
    desk.ok(&["call", "addOp", r#"{"symbolName": "Value", "name": "saved"}"#]);
    desk.ok(&["call", "save"]);
    desk.ok(&["call", "addOp", r#"{"symbolName": "Value", "name": "unsaved"}"#]);
    let saved = || std::fs::read(desk.path("projects/Demo/project.json")).unwrap();
    let before = saved();
    for (cue, project) in [("a.cue", "demo"), ("b.cue", "projects/Demo")] {
        let steps = r#"{"method": "getGraphState", "expect": {"children[*].name": "saved"}}
            {"method": "deleteOp", "childId": "saved"}
            {"method": "save"}"#;
        desk.write(
            cue,
            format!("{{\"method\": \"openProject\", \"name\": \"{project}\"}}\n{steps}"),
        );
    }
    desk.run(&["test", "a.cue", "b.cue", "-j", "1"]).exits(0).says("2 passed");
    assert_eq!(saved(), before);
    assert_eq!(desk.json(&["call", "getGraphState"])["children"].as_array().unwrap().len(), 2);
}

#[test]
fn an_editor_that_ends_or_stalls_fails_its_own_cue_only() {
    let desk = Desk::new();
    desk.write("a.cue", r#"{"method": "shutdown"} {"method": "ping", "until": {"frame": -1}}"#);
    let slow = r#"{"defaults": {"timeout": 0.2}} {"repeat": 100000, "do": {"method": "pumpFrames", "count": 100000}}"#;
    desk.write("b.cue", slow);
    desk.write("c.cue", PASSES);
    let outcome = desk.run(&["test", ".", "-j", "1"]).exits(1).says("1 of 3 cues ok");
    outcome
        .says("a.cue:1: the editor ended during this step")
        .says("b.cue:1: the cue timed out after 0.2 s");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_no_editor_and_no_files() {
    let desk = Desk::new();
    desk.write("a.cue", PASSES);
    desk.write("b.cue", r#"{"method": "ping", "until": {"frame": -1}}"#);
    let temporary = desk.path("tmp");
    std::fs::create_dir(&temporary).unwrap();
    let mut run = desk
        .command(&["test", ".", "-j", "2"])
        .env("TMPDIR", &temporary)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(run.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("a.cue"));
    let signal =
        std::process::Command::new("sh").arg("-c").arg(format!("kill -INT {}", run.id())).status();
    assert!(signal.unwrap().success());
    assert_eq!(run.wait().unwrap().code(), Some(1));
    assert_eq!(std::fs::read_dir(&temporary).unwrap().count(), 0);
    let commands = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .flat_map(|it| std::fs::read(it.path().join("cmdline")));
    let mut commands = commands.map(String::from_utf8_lossy_owned);
    assert!(!commands.any(|command| command.contains(temporary.to_str().unwrap())));
}

#[test]
fn watching_runs_again_after_a_change() {
    let desk = Desk::new();
    desk.write("cues/a.cue", FAILS);
    let mut command = desk.command(&["test", "cues", "--watch", "--html", "cues/report.html"]);
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(run.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut summaries = lines.filter(|line| line.contains("cues ok"));
    let first = summaries.next().unwrap();
    desk.write("cues/a.cue", PASSES);
    let passes = summaries.any(|line| line.starts_with("PASSED"));
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(first.starts_with("FAILED") && passes);
}

#[test]
fn attaching_uses_the_running_editor_and_leaves_it() {
    let desk = Desk::with_editor();
    desk.write("a.cue", r#"{"add": {"op": "Value", "name": "kept"}}"#);
    desk.ok(&["test", "a.cue", "--attach"]);
    assert_eq!(desk.json(&["call", "getGraphState"])["children"][0]["name"], "kept");
    let mine = desk.write("projects/notes.txt", "mine");
    desk.write("a.cue", r#"{"write": "notes.txt", "text": "theirs"}"#);
    desk.run(&["test", "a.cue", "--attach"]).exits(1).says("no file is replaced");
    assert_eq!(std::fs::read_to_string(mine).unwrap(), "mine");
}

#[test]
fn cues_play_on_a_server_with_the_habits_of_tixl() {
    let tixl = MockTixl::start().unwrap();
    let mut desk = Desk::new();
    desk.port = tixl.port();
    desk.write(
        "a.cue",
        r##"{"show": {"op": "DrawMesh", "name": "draw", "Mesh": {"op": "CubeMesh"}}}
        {"snapshot": "white"}
        {"method": "setInput", "childId": "draw", "inputName": "Color", "value": "#ff0000"}
        {"picture": {"black": false, "changed": "white"}}
        {"show": {"op": "Add", "name": "sum", "Input1": {"op": "Value", "Float": 2}, "Input2": 3}}
        {"method": "getOutput", "childId": "sum", "expect": {"value": 5}}
        {"logs": {"errors": 0}}
        {"metrics": {"gpuMemory.currentUsageMb": {"max": 0}}, "since": "white"}"##,
    );
    desk.run(&["test", "a.cue", "--attach"]).exits(0).says("4 passed");
    desk.write("a.cue", r#"{"method": "save"}"#);
    desk.run(&["test", "a.cue", "--attach"]).exits(1).says("lacks").says("save");
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let desk = Desk::new();
    desk.write(
        "a.cue",
        r#"{"add": {"op": "Value", "name": "noise"}}
        {"add": {"op": "Add", "name": "sum"}}
        {"repeat": 4, "do": [{"method": "pumpFrames"}]}
        {"method": "setInput", "childId": "sum", "inputName": "Input1", "value": 4}
        {"method": "deleteOp", "childId": "noise"}
        {"method": "getOutput", "childId": "sum", "expect": {"value": 5}}
        {"logs": {"errors": 0}}"#,
    );
    desk.run(&["shrink", "a.cue"]).exits(0).says("3 of 8 steps");
    desk.run(&["test", "a.min.cue"])
        .exits(1)
        .says("a.min.cue:3: `value` is not as expected")
        .says("actual: 4");
    desk.write("b.cue", PASSES);
    desk.run(&["shrink", "b.cue"]).exits(1).says("nothing to shrink");
}

#[test]
fn shrinking_passes_over_ignored_failures() {
    let desk = Desk::new();
    desk.write("a.cue", format!("{FAILS}\n{}", r#"{"method": "ping", "expect": {"absent": 1}}"#));
    let id = desk.json(&["test", "a.cue", "--list"])["checks"][0]["id"].take();
    desk.write(".cueignore", id.as_str().unwrap());
    desk.run(&["shrink", "a.cue"]).exits(0).says("1 of 2 steps still fail with: `absent`");
}

#[cfg(unix)]
#[test]
fn a_text_editors_lock_links_are_passed_over_but_a_lost_cue_is_not() {
    let desk = Desk::with_editor();
    desk.ok(&["new", "Demo"]);
    desk.write("a.cue", r#"{"method": "openProject", "name": "Demo"}"#);
    let link = |name| std::os::unix::fs::symlink("me@here.1", desk.path(name)).unwrap();
    link(".#a.cue");
    link("projects/Demo/.#project.json");
    desk.run(&["test", "."]).exits(0).says("1 of 1 cues ok");
    link("b.cue");
    desk.run(&["test", "."]).exits(1).says("b.cue");
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_cue_that_opens_the_users_playground_meets_what_is_saved_in_it() {
    let desk = Desk::with_cube();
    desk.ok(&["save"]);
    let saved = std::fs::read(desk.path("projects/_agentTests/project.json")).unwrap();
    desk.write("home/Documents/Tiller/_agentTests/project.json", saved);
    desk.write("home/Documents/Tiller/_agentTests/operators/Mine.wgsl", "the user's");
    let shader =
        "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return vec4f(1.0); }";
    let write = format!(r#"{{"write": "_agentTests/operators/Mine.wgsl", "text": "{shader}"}}"#);
    let reload = r#"{"method": "reload", "project": "_agentTests"}"#;
    let open = r#"{"method": "openProject", "name": "_agentTests"}"#;
    let finds = |count| {
        format!(
            r#"{{"add": "Value"}} {{"method": "getGraphState", "expect": {{"children": {{"length": {count}}}}}}}"#
        )
    };
    desk.write("cues/plain.cue", finds(1));
    desk.write("cues/lists.cue", format!(r#"{{"method": "listProjects"}} {}"#, finds(1)));
    desk.write("cues/writes.cue", format!("{write} {reload} {}", finds(1)));
    desk.write("cues/opens.cue", format!("{write} {open} {reload} {}", finds(3)));
    let manual = include_str!("../../../../docs/cues.md").split("```jsonc").skip(2);
    desk.write(
        "cues/manual.cue",
        manual.flat_map(|rest| rest.split("```").next()).collect::<String>(),
    );
    desk.run(&["test", "cues"]).exits(0).says("5 of 5 cues ok");

    desk.write("beside.cue", format!("{reload} {}", finds(3)));
    desk.ok(&["test", "beside.cue"]);
}
