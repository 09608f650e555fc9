//! `tixlctl import`.

use crate::harness::Desk;

pub const GRAPH: &str = r#"{"Id": "10000000-0000-4000-8000-000000000000"/*Show*/, "Children": [
    {"Id": "20000000-0000-4000-8000-000000000000"/*Add*/, "SymbolId": "c160f925-0a66-4505-a569-cadd878dbb6f"},
    {"Id": "30000000-0000-4000-8000-000000000000"/*Strange*/, "SymbolId": "40000000-0000-4000-8000-000000000000"},
]}"#;

#[test]
fn a_report_counts_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("tixl/Show.t3", GRAPH);
    let outcome = desk.run(&["import", "tixl", "--report", "--projects", "projects"]).exits(0);
    outcome.says("supported: 1\n     1  Add").says("placeholders: 1\n     1  Strange");
    assert!(!desk.path("projects").exists());
    desk.run(&["import", "nowhere"]).exits(1).says("nowhere");
}

#[test]
fn importing_makes_a_project_that_the_running_editor_opens() {
    let desk = Desk::with_editor();
    desk.write("tixl/Show.t3", GRAPH);
    desk.run(&["import", "tixl/Show.t3"])
        .exits(0)
        .says(&desk.path("projects/Show").to_string_lossy());
    assert!(desk.json(&["import", "tixl/Show.t3"])["path"].as_str().unwrap().ends_with("Show2"));
    desk.ok(&["open", "Show"]);
    assert_eq!(
        desk.json(&["call", "getGraphState"])["missingChildren"][0]["displayName"],
        "Strange"
    );
    assert_eq!(std::fs::read_dir(desk.path("tixl")).unwrap().count(), 1);
}
