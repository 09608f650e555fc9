//! Sheets, pixels, diagnosis, profiles and discovery.

use crate::harness::Desk;

#[test]
fn a_sheet_across_time_shows_each_time_and_leaves_the_clock() {
    let desk = Desk::with_cube();
    desk.ok(&["key", "draw.Color", "#ff0000", "--time", "0"]);
    desk.ok(&["key", "draw.Color", "#0000ff", "--time", "2"]);
    let sheet =
        desk.json(&["sheet", "out/sheet.png", "--to", "2", "--count", "2", "--width", "80"]);
    assert_eq!(sheet["labels"], serde_json::json!(["0 s", "2 s"]));
    let picture = image::open(desk.path("out/sheet.png")).unwrap().into_rgb8();
    let (first, second) = (picture.get_pixel(44, 26).0, picture.get_pixel(128, 26).0);
    assert!(first[0] > first[2] + 50 && second[2] > second[0] + 50, "{first:?} {second:?}");
    assert_eq!(desk.json(&["time"])["timeInSecs"], 0.0);
}

#[test]
fn a_sheet_across_values_leaves_the_graph_and_the_history() {
    let desk = Desk::with_cube();
    desk.ok(&["set", "cube.Scale", "0.5"]);
    desk.ok(&["undo"]);
    let before = desk.ok(&["graph"]);
    let sheet = desk.json(&[
        "sheet",
        "s.png",
        "--input",
        "cube.Scale",
        "--from",
        "0.2",
        "--count",
        "3",
        "--width",
        "80",
    ]);
    assert_eq!((&sheet["labels"][1], &sheet["allAlike"]), (&"Scale = 0.6".into(), &false.into()));
    assert_eq!(desk.ok(&["graph"]), before);
    assert_eq!(desk.json(&["context"])["canRedo"], true);
    desk.run(&["sheet", "still.png", "--count", "2", "--width", "80"])
        .exits(0)
        .says("all of them identical");
}

#[test]
fn a_sheet_shows_its_values_in_place_of_keyframes_and_wires() {
    let desk = Desk::with_cube();
    let differs = || {
        let before = desk.ok(&["graph"]);
        let words = "sheet s.png --input cube.Scale --values 0.2 1 --time 2 --width 80";
        let sheet = desk.json(&words.split(' ').collect::<Vec<_>>());
        assert_eq!(desk.ok(&["graph"]), before);
        sheet["allAlike"] == false
    };
    desk.ok(&["key", "cube.Scale", "1", "--time", "2"]);
    assert!(differs());
    desk.ok(&["add", "Value", "Float=1", "--name", "one"]);
    desk.ok(&["connect", "one", "cube.Scale"]);
    assert!(differs());
}

#[test]
fn pixels_are_the_floats_behind_the_picture() {
    let desk = Desk::with_cube();
    desk.ok(&["shot", "cube.png"]);
    let floats: Vec<f32> = desk
        .ok(&["pixels", "80", "45"])
        .split_whitespace()
        .map(|part| part.parse().unwrap())
        .collect();
    assert_eq!(floats[3], 1.0);
    for (float, byte) in floats.iter().zip(desk.centre("cube.png")) {
        assert!((float * 255.0 - f32::from(byte)).abs() <= 1.0, "{float} against {byte}");
    }
}

#[test]
fn diagnose_names_the_operator_and_the_command() {
    let desk = Desk::with_cube();
    assert_eq!(desk.ok(&["diagnose"]), "no findings\n");
    let command = desk.json(&["disconnect", "draw.Mesh"])["commandId"].take();
    desk.run(&["diagnose"])
        .exits(0)
        .says("draw (DrawMesh) input Mesh")
        .says(&format!("[command {command}]"));
}

#[test]
fn profile_lists_the_operators_that_are_shown() {
    Desk::with_cube().run(&["profile"]).exits(0).says("GPU MiB").says("CubeMesh").says("DrawMesh");
}

#[test]
fn operators_can_be_found_and_read() {
    let desk = Desk::with_editor();
    assert!(desk.ok(&["symbols", "cubemesh"]).starts_with("CubeMesh ("));
    desk.run(&["symbol", "cubemesh"]).exits(0).says("in  Scale: ").says("out Data: ");
}

#[test]
fn with_nothing_shown_operators_are_named_by_op_or_by_the_input() {
    let desk = Desk::with_editor();
    desk.run_with_input(&["batch"], crate::harness::CUBE.as_bytes()).exits(0);
    let words = "sheet s.png --input draw.Color --values #ff0000 #00ff00 --width 80";
    assert_eq!(desk.json(&words.split(' ').collect::<Vec<_>>())["allAlike"], false);
    assert_eq!(desk.ok(&["diagnose", "--op", "draw"]), "no findings\n");
    assert_eq!(desk.ok(&["output", "--op", "cube.Data"]), desk.ok(&["output", "cube.Data"]));
    desk.run(&["diagnose", "cube", "--op", "draw"]).exits(2);
}

#[test]
fn a_part_of_a_graph_names_the_operators_outside_it() {
    let desk = Desk::with_cube();
    desk.run(&["graph", "draw"]).says("Mesh<-cube.Data");
    desk.run(&["graph", "cube"]).says("showing draw (pinned)");
}
