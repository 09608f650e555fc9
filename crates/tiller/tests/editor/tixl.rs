//! TiXL's own graphs.

use std::path::Path;

use serde_json::Value;

use crate::harness::{Editor, json, list, sample_data};

/// The numbers of children and wires in a graph's state, placeholders and their wires included.
fn counts(graph: &Value) -> [usize; 2] {
    let count = |key: &str| graph[key].as_array().map_or(0, Vec::len);
    [
        count("children") + count("missingChildren"),
        count("connections") + count("missingConnections"),
    ]
}

pub fn graphs_in(folder: &Path) -> impl Iterator<Item = std::path::PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "t3"))
}

#[test]
fn every_sample_opens_whole_and_survives_save_and_reopen() {
    let Some(samples) = sample_data("tixl-examples") else { return };
    let mut editor = Editor::start();
    let mut opened = 0;
    for path in ["covered", "partial", "large"]
        .map(|name| samples.join(name))
        .iter()
        .flat_map(|it| graphs_in(it))
    {
        let text = std::fs::read_to_string(&path).unwrap();
        let in_file = ["\"SymbolId\"", "\"SourceSlotId\""].map(|key| text.matches(key).count());
        // With nothing shown, reading the graph draws nothing.
        editor.call("openProject", json!({"name": path, "pinOutput": false}));
        let imported = editor.graph();
        assert_eq!(counts(&imported), in_file, "{}", path.display());

        let name = editor.call("save", json!({}))["name"].take();
        editor.call("openProject", json!({"name": "_agentTests"}));
        assert!(
            editor.call("openProject", json!({"name": name, "pinOutput": false}))["warnings"]
                .as_array()
                .is_none_or(Vec::is_empty)
        );
        assert!(editor.graph() == imported, "{} changed", path.display());
        opened += 1;
    }
    assert_eq!(opened, 57);
}

#[test]
fn a_folder_of_graphs_opens_as_one_project() {
    let Some(samples) = sample_data("tixl-examples") else { return };
    let mut editor = Editor::start();
    let report = editor.call("openProject", json!({"name": samples}))["import"].take();
    assert_eq!([&report["symbols"], &report["children"], &report["connections"]], [57, 2396, 2662]);
    let uses =
        |key: &str| list(&report[key]).iter().map(|it| it["count"].as_u64().unwrap()).sum::<u64>();
    assert_eq!(uses("supported") + uses("missing"), 2396);

    let credit_text = editor.call("getSymbol", json!({"symbolName": "CreditText"}));
    let graph = editor.call("getGraphState", json!({"compositionId": credit_text["symbolId"]}));
    assert_eq!(counts(&graph), [8, 13]);
}

#[test]
fn a_name_that_two_packages_share_is_ambiguous() {
    let mut editor = Editor::start();
    for (name, id) in [
        ("Add", "10000000-0000-4000-8000-000000000000"),
        ("Other", "20000000-0000-4000-8000-000000000000"),
    ] {
        editor.write(&format!("Mine/{name}.t3"), json!({"Id": id}).to_string());
    }
    editor.call("openProject", json!({"name": editor.path("Mine")}));
    let error = editor.fails("addOp", json!({"symbolName": "Add"}), "AMBIGUOUS");
    assert!(
        error.detail.contains("Add (Mine, 10000000") && error.detail.contains("Add (Lib, c160f925"),
        "{error}"
    );
    assert_eq!(
        editor.call("addOp", json!({"symbolName": "Lib.Add"}))["symbolId"],
        "c160f925-0a66-4505-a569-cadd878dbb6f"
    );
}

#[test]
fn an_input_for_tixls_caches_is_reported_but_is_no_fault_in_a_picture() {
    let mut editor = Editor::start();
    let child = "20000000-0000-4000-8000-000000000000";
    let group = editor.call("getSymbol", json!({"symbolName": "Group"}))["symbolId"].take();
    let force_color_update = json!({"Id": "35a18838-b095-431f-a3af-2dba81dcc16f", "Value": true});
    let children = json!([{"Id": child, "SymbolId": group, "InputValues": [force_color_update]}]);
    let graph = json!({"Id": "10000000-0000-4000-8000-000000000000", "Children": children});
    let path = editor.write("Mine/Show.t3", graph.to_string());
    let report = editor.call("openProject", json!({"name": path}))["import"].take();
    assert_eq!(report["missingInputs"], json!([{"name": "Group.ForceColorUpdate", "count": 1}]));
    assert_eq!(editor.call("screenshot", json!({"childId": child})).get("warnings"), None);
}
