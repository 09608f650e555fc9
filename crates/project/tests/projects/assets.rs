//! Asset addresses in a Tiller project.

use std::fs;

use tiller_project::{Access, Projects};

use crate::desk::Desk;
use crate::support::catalog;

#[test]
fn every_form_of_address_finds_its_file() {
    let desk = Desk::new();
    let sky = desk.put("projects/demo/assets/images/Sky.png", "");
    let white = desk.put("projects/demo/assets/Lib/white.png", "");
    let project = desk.open();
    let resolve = |address: &str| project.assets().resolve(address);
    let forms = [
        "images/Sky.png",
        "assets/images/Sky.png",
        "user.demo:images/Sky.png",
        "Resources\\images\\Sky.png",
    ];
    for address in forms.into_iter().chain(sky.to_str()) {
        assert_eq!(resolve(address), sky, "{address}");
    }
    assert!(resolve("Demo:IMAGES/sky.png").is_file());
    assert_eq!(resolve("Lib:white.png"), white);
    assert_eq!(
        resolve("elsewhere/Sky.png"),
        desk.projects.folder().join("demo/assets/elsewhere/Sky.png")
    );
}

#[test]
fn an_address_with_the_projects_name_works_in_a_copy() {
    let desk = Desk::new();
    desk.put("projects/demo/assets/sky.png", "");
    let mut saved = desk.open();
    saved.save_as("fork", &catalog()).unwrap();
    let reopened = desk.projects.open("fork", &catalog(), Access::Private).unwrap();
    let copy = desk.projects.folder().join("fork/assets/sky.png");
    for project in [saved, reopened] {
        for address in ["demo:sky.png", "user.demo:sky.png", "fork:sky.png"] {
            assert_eq!(project.assets().resolve(address), copy, "{address}");
        }
    }
}

#[test]
fn an_address_with_a_copys_name_works_in_a_copy_of_that() {
    let desk = Desk::new();
    desk.put("projects/demo/assets/images/caf\u{e9}.png", "picture");
    let mut project = desk.open();
    for name in ["P", "fork", "third"] {
        project.save_as(name, &catalog()).unwrap();
        let read = |address| fs::read_to_string(project.assets().resolve(address)).ok();
        assert_eq!(read("P:images/cafe\u{301}.png").as_deref(), Some("picture"), "in {name}");
        assert_eq!(read("Lib:images/caf\u{e9}.png"), None);
    }
}

#[test]
fn a_copy_has_all_but_the_history_and_other_projects() {
    let desk = Desk::new();
    for file in ["media/model.gltf", "model.bin", ".git/HEAD", ".tiller/conflict-1.json"] {
        desk.put(format!("projects/demo/{file}"), "");
    }
    let folder = desk.projects.folder().join("demo");
    for projects in [desk.projects.folder(), &folder.join("inner"), &folder] {
        let mut project = Projects::new(projects)
            .open(folder.to_str().unwrap(), &catalog(), Access::Private)
            .unwrap();
        project.save_as("fork", &catalog()).unwrap();
        let copy = projects.join("fork");
        assert_eq!(project.assets().resolve("media/model.gltf"), copy.join("media/model.gltf"));
        let held = ["model.bin", ".git", ".tiller/conflict-1.json", "inner/fork", "fork"];
        assert_eq!(held.map(|it| copy.join(it).exists()), [true, false, false, false, false]);
        fs::remove_dir_all(copy).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn links_in_a_copy_lead_where_they_did() {
    let desk = Desk::new();
    let sky = desk.put("projects/demo/media/sky.png", "sky");
    desk.put("library/sea.png", "sea");
    let demo = desk.projects.folder().join("demo");
    let links = [
        ("near.png", "../media/sky.png"),
        ("full.png", sky.to_str().unwrap()),
        ("far", "../../../library"),
        ("around", ".."),
        ("broken", "nothing"),
    ];
    for (name, target) in links {
        std::os::unix::fs::symlink(target, demo.join("assets").join(name)).unwrap();
    }
    let mut project = desk.open();
    project.save_as("fork", &catalog()).unwrap();
    fs::remove_dir_all(demo).unwrap();
    let read = |address| fs::read_to_string(project.assets().resolve(address)).unwrap();
    let addresses = ["near.png", "full.png", "around/media/sky.png", "far/sea.png"];
    assert_eq!(addresses.map(read), ["sky", "sky", "sky", "sea"]);
    assert!(project.assets().resolve("far").is_symlink());
}
