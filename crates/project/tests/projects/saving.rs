//! Saving, and changes that others make to the file.

use std::fs;
use std::process::Command;

use tiller_graph::{Change, Edit};
use tiller_project::{Access, ProjectError, Refresh};

use crate::desk::{Desk, add, names};
use crate::support::catalog;

#[test]
fn the_file_changes_only_on_save() {
    let desk = Desk::new();
    let (before, mut project) = (desk.text(), desk.open());
    add(&mut project, "a");
    assert_eq!((desk.text(), project.unsaved_edits()), (before, 1));
    project.save(&catalog()).unwrap();
    let saved = desk.text();
    assert!(saved.contains("\"name\": \"a\"") && desk.state_files(".journal").is_empty());
    desk.open().save(&catalog()).unwrap();
    assert_eq!(desk.text(), saved);
}

#[test]
fn a_change_by_hand_is_picked_up_and_never_overwritten() {
    let desk = Desk::new();
    let mut project = desk.open();
    desk.edit_by_hand("120.0", "90");
    project.save(&catalog()).unwrap();
    assert_eq!(project.refresh(&catalog()).unwrap(), Refresh::Reloaded);
    assert_eq!(project.document.bpm(), 90.0);

    add(&mut project, "a");
    desk.edit_by_hand("\"bpm\": 90", "\"bpm\": oops");
    assert!(matches!(project.refresh(&catalog()), Err(ProjectError::Broken { line: 3, .. })));
    assert!(project.revert(&catalog()).is_err());
    assert!(matches!(project.save(&catalog()), Err(ProjectError::Conflict { .. })));
    assert!(desk.text().contains("oops") && names(&project) == ["a"]);
}

#[test]
fn two_editors_both_keep_their_work() {
    let desk = Desk::new();
    let mut first = desk.open();
    add(&mut first, "first");
    let mut second = desk.open();
    add(&mut second, "second");
    assert_eq!(names(&second), ["second"]);

    first.save(&catalog()).unwrap();
    assert_eq!(second.refresh(&catalog()).unwrap(), Refresh::Conflict);
    let Err(ProjectError::Conflict { copy, .. }) = second.save(&catalog()) else {
        panic!("no conflict")
    };
    assert!(desk.text().contains("first") && fs::read_to_string(copy).unwrap().contains("second"));

    desk.put("projects/demo/operators/Ripple.wgsl", "code");
    second.save_as("fork", &catalog()).unwrap();
    assert!(desk.projects.folder().join("fork/operators/Ripple.wgsl").exists());
    assert_eq!(
        names(&desk.projects.open("fork", &catalog(), Access::Private).unwrap()),
        ["second"]
    );
    assert_eq!(names(&desk.open()), ["first"]);
}

#[test]
fn files_as_windows_saves_them_read_the_same_and_are_no_conflict() {
    let desk = Desk::new();
    let mut project = desk.open();
    add(&mut project, "größe");
    project.save(&catalog()).unwrap();
    let windows = format!("\u{feff}\r\n{}", desk.text().replace('\n', "\r\n"));
    for bytes in
        [windows.as_bytes().to_vec(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        fs::write(desk.file(), bytes).unwrap();
        assert_eq!(desk.open().document, project.document);
    }
    add(&mut project, "more");
    assert_eq!(project.refresh(&catalog()).unwrap(), Refresh::Unchanged);
    project.save(&catalog()).unwrap();
    assert_eq!(names(&desk.open()), ["größe", "more"]);
}

#[test]
fn a_failed_save_keeps_the_file_and_the_edits() {
    let desk = Desk::new();
    let (before, mut project) = (desk.text(), desk.open());
    add(&mut project, "a");
    fs::create_dir(desk.file().with_file_name(".tiller/draft")).unwrap();
    assert!(project.save(&catalog()).unwrap_err().to_string().starts_with("cannot write"));
    drop(project);
    assert_eq!((desk.text(), names(&desk.open())), (before, vec!["a"]));
}

#[cfg(unix)]
#[test]
fn a_linked_state_folder_is_not_written_through() {
    let desk = Desk::new();
    let (state, elsewhere) = (desk.file().with_file_name(".tiller"), tempfile::tempdir().unwrap());
    fs::remove_dir_all(&state)
        .and_then(|()| std::os::unix::fs::symlink(&elsewhere, &state))
        .unwrap();
    assert!(desk.open().save(&catalog()).unwrap_err().to_string().ends_with("it is a link"));
    assert_eq!(fs::read_dir(elsewhere).unwrap().count(), 0);
}

#[test]
fn a_conflict_with_a_hand_written_file_merges() {
    let desk = Desk::new();
    let text = r#"{"formatVersion": 1, "symbols": [{"name": "demo", "children": [
        {"op": "Paint", "name": "sky", "values": {"Size": 0.5}}]}]}"#;
    desk.put("projects/demo/project.json", &text.replace('\n', "\r\n"));
    let mut project = desk.open();
    let (root, sky) = (project.document.root(), project.document.root_symbol().find_child("sky"));
    let edit = Edit::Change(root, sky.unwrap().id, Change::Name(Some("sea".into())));
    project.document.apply(edit.clone()).unwrap();
    project.record(&[edit]).unwrap();
    desk.edit_by_hand("0.5", "7.5");
    let Err(ProjectError::Conflict { copy, .. }) = project.save(&catalog()) else {
        panic!("no conflict")
    };

    project.revert(&catalog()).and_then(|_| project.save(&catalog())).unwrap();
    let files = [desk.file(), copy.with_extension("base.json"), copy];
    assert!(Command::new("git").arg("merge-file").args(files).status().unwrap().success());
    assert_eq!(project.refresh(&catalog()).unwrap(), Refresh::Reloaded);
    assert!(names(&project) == ["sea"] && desk.text().contains("\"Size\": 7.5"));
}
