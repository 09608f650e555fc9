//! Starting, stopping and reloading an editor, and following its log through all that.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::harness::Desk;

/// Stops a background editor even if the test fails.
struct Started(Desk);

impl Drop for Started {
    fn drop(&mut self) {
        self.0.run(&["stop"]);
    }
}

/// Causes one warning, which names `file`, and returns the id of the command that did.
fn cause_warning(desk: &Desk, file: &str) -> String {
    let added = desk.json(&["add", "LoadImage", &format!("Path={file}"), "--name", file]);
    desk.ok(&["output", added["childId"].as_str().unwrap()]);
    added["commandId"].to_string()
}

#[test]
fn start_and_stop_keep_unsaved_edits() {
    let mut started = Started(Desk::new());
    let start = ["start", "_agentTests", "--projects", "projects"];
    started.0.port = started.0.json(&start)["port"].as_u64().unwrap().try_into().unwrap();
    let desk = &started.0;
    desk.ok(&["add", "Add", "--name", "kept"]);
    desk.run(&["start"]).exits(0).says("already running");
    desk.run(&start).exits(1).says("stop it first");
    desk.ok(&["stop"]);
    desk.run(&["stop"]).exits(3).says("no editor is running");
    desk.ok(&start);
    desk.run(&["graph"]).says("kept = Add");
}

#[test]
fn a_project_is_opened_by_its_file_from_its_own_folder() {
    let desk = Desk::with_editor();
    desk.ok(&["new", "Demo"]);
    let mut open = desk.command(&["open", "project.json"]);
    assert!(open.current_dir(desk.path("projects/Demo")).output().unwrap().status.success());
    assert_eq!(desk.json(&["context"])["project"]["name"], "Demo");
}

#[test]
fn an_editor_that_cannot_start_says_why() {
    Desk::new()
        .run(&["start", "NoSuchProject", "--projects", "projects"])
        .exits(3)
        .says("NoSuchProject");
}

#[test]
fn since_last_gives_each_entry_once_and_survives_a_restart() {
    let mut desk = Desk::with_editor();
    let logs = ["logs", "--since-last", "--min-level", "warn"];
    let command = cause_warning(&desk, "first.png");
    desk.run(&logs).says("first.png").says(&format!("[command {command}]"));
    cause_warning(&desk, "second.png");
    let news = desk.ok(&logs);
    assert!(news.contains("second.png") && !news.contains("first.png"), "{news}");
    assert_eq!(desk.ok(&logs), "");
    let caused = desk.ok(&["logs", "--command", &command]);
    assert!(caused.contains("first.png") && !caused.contains("second.png"), "{caused}");

    desk.launch();
    cause_warning(&desk, "third.png");
    desk.run(&logs).says("restarted").says("third.png");
}

#[test]
fn follow_prints_entries_as_they_come_from_one_editor_and_the_next() {
    let mut desk = Desk::with_editor();
    let mut follower = desk
        .command(&["logs", "--follow"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(follower.stdout.take().unwrap()).lines().map(Result::unwrap);
    cause_warning(&desk, "first.png");
    assert!(lines.any(|line| line.contains("first.png")));
    desk.launch();
    cause_warning(&desk, "second.png");
    assert!(lines.any(|line| line.contains("second.png")));
    follower.kill().unwrap();
    follower.wait().unwrap();
}

#[test]
fn reload_prints_errors_as_a_compiler_would() {
    let desk = Desk::with_editor();
    let shader = |colour| {
        format!(
            "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {{\n  return {colour};\n}}\n"
        )
    };
    desk.write("projects/_agentTests/operators/Tint.wgsl", shader("oops"));
    desk.run(&["reload", "_agentTests"])
        .exits(1)
        .says("Tint.wgsl:2:10: error: ")
        .says("    2 |   return oops;\n      |          ^\n");
    desk.write("projects/_agentTests/operators/Tint.wgsl", shader("vec4f(1.0)"));
    desk.run(&["reload"]).exits(0).says("reloaded in");
    desk.run(&["reload", "Nothing"]).exits(1).says("NOT_FOUND");
}
