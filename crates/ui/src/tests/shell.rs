use std::path::{Path, PathBuf};

use tiller_protocol::{LogEntry, LogLevel};

use super::*;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(person: &mut Person, path: PathBuf) {
    person.input_with(|input| input.dropped_files.push(std::sync::Arc::new(Dropped(path))));
}

#[test]
fn a_project_is_made_marked_unsaved_saved_and_reopened_from_the_hub() {
    let mut person = Person::new();
    person.click("File");
    person.click("New project…");
    person.enter("Sting");
    assert_eq!(person.widget("Project").value.unwrap(), "Sting");
    person.add("Value", "kept", 0.0, 0.0);
    assert!(person.sees("Unsaved"));
    person.press(Modifiers::COMMAND, Key::S);
    assert!(!person.sees("Unsaved"));

    for project in ["_agentTests", "Sting"] {
        person.click("Projects tab");
        person.click(project);
        assert_eq!(person.widget("Project").value.unwrap(), project);
    }
    assert!(person.sees("kept"));
}

#[test]
fn a_dropped_model_is_loaded_and_drawn_in_one_undo_step() {
    let mut person = Person::new();
    let path = person.folder.path().join("théière 1.GLB");
    drop_file(&mut person, path.clone());
    let loader = person.widget("LoadGltfScene").child_id.unwrap().to_string();
    assert_eq!(person.value(&loader, "Path"), Value::String(path.to_str().unwrap().into()));
    assert_eq!(person.graph().wires().count(), 1);
    person.undo();
    assert_eq!(person.graph().children().len(), 0);

    drop_file(&mut person, "song.mp3".into());
    assert!(person.widget("Failure").value.unwrap().contains("cannot load 'song.mp3'"));
}

#[test]
fn a_log_line_leads_to_its_operator() {
    let mut person = Person::new();
    person.add("Value", "far", 9000.0, 0.0);
    let source_id = Some(person.child("far").id.0);
    person.engine().log().push(LogEntry {
        level: LogLevel::Warning,
        message: "Look here".into(),
        source_id,
        ..LogEntry::default()
    });
    assert!(!person.sees("far"));
    person.click("Log tab");
    person.click("Look here");
    assert_eq!(person.selection(), ["far"]);
    assert!(person.sees("far"));
}

#[test]
fn the_output_view_pins_orbits_resets_and_resizes() {
    let mut person = Person::new();
    person.inspect("DrawMesh");
    let view = |person: &mut Person| person.engine().session().unwrap().output_view().clone();
    person.click("Pin");
    assert!(view(&mut person).is_pinned);

    let start = view(&mut person).orbit;
    person.drag_by("Picture", vec2(-80.0, 40.0));
    let eye = view(&mut person).orbit.eye;
    assert!(eye.x > 0.0 && eye.y > 0.0 && (eye.length() - start.eye.length()).abs() < 1e-4);
    person.click("Reset camera");
    assert_eq!(view(&mut person).orbit, start);

    person.click("Resolution");
    person.click("Square");
    assert_eq!(person.engine().output_size(), glam::UVec2::splat(1080));
}

#[test]
fn a_tab_dragged_onto_another_group_docks_there() {
    let mut person = Person::new();
    let output = person.at("Output tab");
    person.drag_onto("Log tab", "Output tab");
    assert_eq!(person.at("Log tab").y, output.y);
    person.click("View");
    person.click("Reset panels");
    assert!(person.at("Log tab").y > output.y);
}
