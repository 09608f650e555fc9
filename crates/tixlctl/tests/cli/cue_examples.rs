//! The cues that the project ships: its visual suite, the example and those in the manual.

use std::path::Path;

use crate::harness::{Desk, Outcome};

fn in_workspace(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).to_str().unwrap().to_owned()
}

#[test]
fn the_visual_suite_passes_on_vulkan_and_on_gl() {
    let desk = Desk::new();
    let [visual, values] = ["tests/visual", "tests/values"].map(in_workspace);
    for backend in ["vulkan", "gl"] {
        let mut command = desk.command(&["test", &visual, &values, "--timeout", "600"]);
        Outcome::of(command.env("WGPU_BACKEND", backend), b"").exits(0);
    }
}

#[test]
fn the_hello_cue_passes() {
    Desk::new().run(&["test", &in_workspace("examples/hello.cue")]).exits(0).says("3 passed");
}

#[test]
fn the_cues_in_the_manual_pass() {
    let manual = std::fs::read_to_string(in_workspace("docs/cues.md")).unwrap();
    let blocks: Vec<_> =
        manual.split("```jsonc").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let desk = Desk::new();
    desk.write("first.cue", blocks[0]);
    desk.write("rest.cue", blocks[1..].concat());
    desk.run(&["test", "."]).exits(0).says("2 of 2 cues ok");
}
