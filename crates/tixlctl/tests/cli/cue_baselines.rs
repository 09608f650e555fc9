//! Picture checks, and the reports that show them.

use crate::harness::Desk;

fn cube(color: &str, size: u32, checks: &str) -> String {
    format!(
        r#"{{"defaults": {{"size": [{size}, 36]}}}}
        {{"show": {{"op": "DrawMesh", "name": "draw", "Color": "{color}", "Mesh": {{"op": "CubeMesh"}}}}}}
        {checks}"#
    )
}

#[test]
fn a_baseline_must_exist_and_match() {
    let desk = Desk::new();
    let write = |color, size| desk.write("a.cue", cube(color, size, r#"{"baseline": "cube"}"#));
    write("#c8c8c8", 64);
    desk.run(&["test", "a.cue"])
        .exits(1)
        .says("a.cue:3: the baseline baselines/a/cube.png is missing");
    desk.run(&["test", "a.cue", "--update"]).exits(0).says("1 updated");
    assert!(!desk.ok(&["test", "a.cue", "--update"]).contains("updated"));
    write("#c8c8c8", 65);
    desk.run(&["test", "a.cue"]).exits(1).says("expected: size 64x36").says("actual: size 65x36");
    write("#cec8c8", 64);
    desk.run(&["test", "a.cue", "--html", "out/report.html"]).exits(1).says("the picture differs");
    let page = std::fs::read_to_string(desk.path("out/report.html")).unwrap();
    assert_eq!(page.matches("src=\"data:image/png;base64,").count(), 5);
    assert!(page.contains("type=\"range\""));
}

#[test]
fn facts_tell_a_changed_picture_from_the_same_one() {
    let desk = Desk::new();
    let checks = r##"{"snapshot": "white"}
        {"picture": {"unchanged": "white", "black": false}}
        {"picture": {"changed": "white"}}
        {"method": "setInput", "childId": "draw", "inputName": "Color", "value": "#000000"}
        {"picture": {"changed": "white"}}
        {"picture": {"unchanged": "white"}}
        {"motion": {"to": 1, "frames": 3, "loops": true}}"##;
    desk.write("a.cue", cube("#ffffff", 64, checks));
    let outcome = desk.run(&["test", "a.cue"]).exits(1).says("2 passed, 3 failed");
    outcome
        .says("a.cue:5: the picture has not changed")
        .says("a.cue:8: the picture has changed")
        .says("a.cue:9: nothing moves");
}

#[test]
fn text_stays_text_in_the_reports() {
    let desk = Desk::new();
    let cue = r#"{"add": {"op": "String", "name": "s", "InputString": "</dd><script>alert(1)</script>]]>\u0000\uffff"}}
        {"check": "<b>\"&\u001b[2J", "method": "getOutput", "childId": "s", "expect": {"value": "<i>"}}
        {"check": "fine", "method": "ping"}"#;
    desk.write("a&b.cue", cue);
    let outcome = desk.run(&["test", ".", "--html", "r.html", "--junit", "r.xml"]).exits(1);
    assert!(!outcome.stdout.contains('\u{1b}'));

    let page = std::fs::read_to_string(desk.path("r.html")).unwrap();
    assert!(
        page.contains("&lt;script&gt;alert(1)")
            && !page.contains("<script>alert")
            && !page.contains("<i>")
    );

    let xml = std::fs::read_to_string(desk.path("r.xml")).unwrap();
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let root = xml.root_element();
    assert_eq!((root.attribute("tests"), root.attribute("failures")), (Some("3"), Some("1")));
    let failure = xml.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.parent().unwrap().attribute("name").unwrap().starts_with("<b>\"&"));
    assert!(failure.text().unwrap().contains("</dd><script>alert(1)</script>]]>"));
}

#[test]
fn facts_take_the_checks_tolerance() {
    let desk = Desk::new();
    let cue = r##"{"defaults": {"size": [8, 8]}}
        {"show": {"op": "RenderTarget", "ClearColor": "#101010"}}
        {"picture": {"pixels": [{"at": [1, 1], "color": "#181818"}]}, "tolerance": {"levels": 8}}
        {"picture": {"black": true}, "tolerance": {"levels": 16}}
        {"picture": {"black": true}, "tolerance": {"pixels": 64}}
        {"picture": {"black": true}, "tolerance": {"levels": 15, "pixels": 63}}
        {"picture": {"pixels": [{"at": [1, 1], "color": "#181818", "within": 7}]}, "tolerance": {"levels": 8}}"##;
    desk.write("a.cue", cue);
    desk.run(&["test", "a.cue"])
        .exits(1)
        .says("3 passed, 2 failed")
        .says("a.cue:6")
        .says("a.cue:7");
}

#[test]
fn a_shrunk_cue_never_writes_its_originals_baselines() {
    let desk = Desk::new();
    let write = |color| desk.write("a.cue", cube(color, 64, r#"{"baseline": "cube"}"#));
    write("#ffffff");
    desk.ok(&["test", ".", "--update"]);
    write("#ff0000");
    desk.ok(&["shrink", "a.cue"]);
    write("#ffffff");
    desk.run(&["test", ".", "--update"]).exits(1).says("does not update the baselines");
    desk.ok(&["test", "a.cue"]);
}
