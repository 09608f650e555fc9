//! Starting an operator from the command line, and reading its errors.

use serde_json::json;

use crate::harness::Desk;

#[test]
fn each_kind_starts_as_an_operator_that_runs() {
    let desk = Desk::with_editor();
    for (name, kind) in [("Rings", "image"), ("Wreath", "points"), ("Swing", "script")] {
        desk.run(&["new-operator", name, "--kind", kind]).exits(0).says("wrote ");
        desk.ok(&["dispatch", "AddOp", &json!({"symbol": name, "name": kind}).to_string()]);
        let output = desk.json(&["call", "getOutput", &json!({"childId": kind}).to_string()]);
        assert!(!output["value"].is_null(), "{output}");
    }
    assert_eq!(desk.json(&["call", "getLogTail", r#"{"minLevel":"warn"}"#])["entries"], json!([]));
}

#[test]
fn nothing_is_overwritten_and_errors_read_like_a_compilers() {
    let desk = Desk::with_editor();
    let made = desk.json(&["new-operator", "Swing.luau"]);
    std::fs::write(made["path"].as_str().unwrap(), "\nlocal = 1").unwrap();
    desk.run(&["new-operator", "Swing"]).exits(1).says("Swing.luau exists already");
    desk.run(&["new-operator", "Blur"]).exits(1).says("choose another name");
    desk.run(&["new-operator", "../Up"]).exits(2);
    desk.run(&["reload"]).exits(1).says("Swing.luau:2:7");
}

#[cfg(unix)]
#[test]
fn a_link_in_the_project_is_not_written_through() {
    let desk = Desk::with_editor();
    let made = desk.json(&["new-operator", "Swing.luau"]);
    let link = std::path::Path::new(made["path"].as_str().unwrap()).with_file_name("Out.luau");
    let elsewhere = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(elsewhere.path().join("profile"), link).unwrap();
    desk.run(&["new-operator", "Out.luau"]).exits(1).says("is a link");
    assert_eq!(std::fs::read_dir(elsewhere).unwrap().count(), 0);
}

#[test]
fn nothing_is_written_into_a_tixl_project() {
    let desk = Desk::with_editor();
    desk.write("projects/Show/Show.t3", crate::import::GRAPH);
    desk.write("projects/Show/Show.csproj", "<Project/>");
    for path in ["projects/Show/Show.t3", "projects/Show"] {
        desk.ok(&["open", path]);
        desk.run(&["new-operator", "Rings"]).exits(1).says("`save` it");
    }
    desk.write("a.cue", r#"{"write": "Show/operators/Rings.wgsl", "text": ""}"#);
    desk.run(&["test", "a.cue", "--attach"]).exits(1).says("`save` it");
    assert_eq!(std::fs::read_dir(desk.path("projects/Show")).unwrap().count(), 2);
    desk.ok(&["save"]);
    desk.ok(&["new-operator", "Rings"]);
}
