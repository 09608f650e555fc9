//! Asset addresses in a Tiller project.

use tiller_project::Access;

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
