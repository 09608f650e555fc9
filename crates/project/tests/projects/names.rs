//! Naming, listing and finding projects.

use tiller_project::ProjectError;

use crate::desk::Desk;

#[test]
fn a_project_answers_to_its_names_and_path() {
    let desk = Desk::new();
    desk.projects.create("demolition").unwrap();
    let listed: Vec<String> = desk.projects.list().into_iter().map(|it| it.display_name).collect();
    assert_eq!(
        listed,
        [
            "_agentTests (_agentTests)",
            "_Tests (_Tests)",
            "demo (user.demo)",
            "demolition (demolition)"
        ]
    );

    let find = |text: &str| desk.projects.find(text).map(|it| it.name);
    for text in ["DEMO", "demo (user.demo)", "user.demo", &desk.file().to_string_lossy()] {
        assert_eq!(find(text).unwrap(), "demo");
    }
    assert_eq!(find("demol").unwrap(), "demolition");
    assert_eq!(find("_agentTests (any._agentTests)").unwrap(), "_agentTests");
    assert!(matches!(find("dem"), Err(ProjectError::Ambiguous(_))));
    assert!(find("dmeo").unwrap_err().to_string().ends_with("did you mean 'demo'?"));
}

#[test]
fn a_name_cannot_climb_out_or_take_anothers_place() {
    let desk = Desk::new();
    desk.put("projects/notes/keep.txt", "mine");
    let long = "x".repeat(300);
    for name in [
        "", " ", "..", "../up", "a/b", "a\\b", "/abs", "a.", ".git", "c:", "nul", "a\0", "Demo",
        "notes", "_tests", &long,
    ] {
        assert!(
            matches!(desk.projects.create(name), Err(ProjectError::BadName { .. })),
            "{name:?}"
        );
    }
    assert_eq!(desk.projects.create("user.Größe 2").unwrap().name, "Größe 2");
}

#[test]
fn accents_match_in_either_encoding() {
    let desk = Desk::new();
    desk.projects.create("caf\u{e9}").unwrap();
    assert_eq!(desk.projects.find("CAFE\u{301}").unwrap().name, "caf\u{e9}");
    assert!(matches!(desk.projects.create("cafe\u{301}"), Err(ProjectError::BadName { .. })));
}

#[test]
fn symbols_without_ids_are_listed_as_they_open() {
    let desk = Desk::new();
    let text = r#"{"formatVersion": 1, "symbols": [{"name": "demo"}, {"name": "Part"}]}"#;
    desk.put("projects/demo/project.json", text);
    assert_eq!(desk.projects.find("demo").unwrap().symbols, desk.open().listing().symbols);
}
