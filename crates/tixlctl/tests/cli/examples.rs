//! The example projects that `tixlctl example` makes.

use serde_json::json;

use crate::harness::Desk;

#[test]
fn every_example_builds_draws_and_moves_with_a_clean_log() {
    let desk = Desk::new();
    let listing = desk.json(&["example"]);
    let examples = listing["examples"].as_array().unwrap();
    assert_eq!(examples.len(), 5);
    for name in examples.iter().map(|example| example["name"].as_str().unwrap()) {
        desk.ok(&["example", name, "--projects", "projects"]);
        let steps = [
            json!({"method": "openProject", "name": name}),
            json!({"defaults": {"size": [160, 90]}}),
            json!({"picture": {"black": false}, "time": 1}),
            json!({"motion": {"to": 1, "frames": 3}}),
            json!({"logs": {"errors": 0, "warnings": 0}}),
        ];
        desk.write(&format!("{name}.cue"), steps.map(|step| format!("{step}\n")).concat());
    }
    desk.run(&["test", ".", "--timeout", "600"]).exits(0).says("5 of 5 cues ok");
}

#[test]
fn two_commands_export_the_sting_on_transparency() {
    let desk = Desk::new();
    desk.ok(&["example", "logosting"]);
    desk.run(&["render", "LogoSting", "-o", "frames", "--fps", "1", "--size", "160x90"])
        .exits(0)
        .says("6 frames");
    let frame = image::open(desk.path("frames/frame_00003.png")).unwrap().into_rgba8();
    assert_eq!(frame.get_pixel(0, 0)[3], 0);
    assert!(frame.pixels().any(|pixel| pixel[3] == 255));
}

#[test]
fn the_variant_in_renders_help_works() {
    let desk = Desk::new();
    let help = desk.ok(&["render", "--help"]);
    let (slot, _) =
        help.rsplit_once("LowerThird -o ada.webm --set ").unwrap().1.split_once('=').unwrap();
    desk.ok(&["example", "LowerThird"]);
    let words = format!("render LowerThird -o a.png --frames 0 --size 160x90 --set {slot}=Ada");
    desk.ok(&words.split(' ').collect::<Vec<_>>());
}

#[test]
fn an_example_replaces_nothing_and_leaves_nothing_when_it_fails() {
    let desk = Desk::new();
    let mine = desk.write("projects/LogoSting/project.json", "mine");
    desk.run(&["example", "LogoSting", "--projects", "projects"]).exits(1).says("exists already");
    assert_eq!(std::fs::read_to_string(mine).unwrap(), "mine");
    desk.run(&["example", "Sting"]).exits(2).says("LogoSting, LowerThird");

    let mut command = desk.command(&["example", "LowerThird", "--projects", "projects"]);
    assert!(!command.env("TIXL_EXE", desk.path("absent")).output().unwrap().status.success());
    assert_eq!(std::fs::read_dir(desk.path("projects")).unwrap().count(), 1);
}
