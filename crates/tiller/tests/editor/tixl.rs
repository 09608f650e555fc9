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

fn id(number: u8) -> String {
    format!("{number:02}000000-0000-4000-8000-000000000000")
}

/// A graph that uses those with the ids `nested`.
fn graph(number: u8, bpm: u32, nested: &[u8]) -> String {
    let children: Vec<_> =
        nested.iter().map(|&it| json!({"Id": id(it + 50), "SymbolId": id(it)})).collect();
    json!({"Id": id(number), "Children": children, "PlaybackSettings": {"Enabled": true, "Bpm": bpm}}).to_string()
}

impl Editor {
    fn tixl_project(&self, folder: &str, package: &str) {
        let manifest = format!("<Project><RootNamespace>{package}</RootNamespace></Project>");
        self.write(&format!("{folder}/Show.csproj"), manifest);
    }

    #[track_caller]
    fn open_path(&mut self, path: &str) -> Value {
        self.call("openProject", json!({"name": self.path(path), "pinOutput": false}))
    }

    fn bpm(&mut self) -> Value {
        self.call("getContext", json!({}))["time"]["bpm"].take()
    }
}

#[test]
fn operators_in_a_tixl_folder_survive_saving() {
    let mut editor = Editor::start();
    editor.write("Mine/Show.t3", graph(1, 120, &[]));
    let script = "type Inputs = {}\ntype Outputs = { Result: number }\nreturn function() return { Result = 5 } end";
    editor.write("Mine/operators/Five.luau", script);
    editor.open_path("Mine");
    editor.add("Five", "five", json!({}));
    editor.call("save", json!({}));
    std::fs::remove_dir_all(editor.path("Mine")).unwrap();
    editor.call("openProject", json!({"name": "_Tests"}));
    editor.call("openProject", json!({"name": "Mine"}));
    assert_eq!(editor.output("five"), 5.0);
}

#[test]
fn a_project_opened_by_its_manifest_is_saved_without_the_extension() {
    let mut editor = Editor::start();
    editor.tixl_project("A", "Me.A");
    editor.write("A/Home.t3", graph(1, 120, &[]));
    editor.open_path("A/Show.csproj");
    assert_eq!(editor.call("save", json!({}))["name"], "Show");
}

#[test]
fn a_copy_of_a_graph_gives_way_to_the_original() {
    let mut editor = Editor::start();
    editor.write("Plain/Home.t3", graph(1, 95, &[]));
    editor.write("Plain/Home - Copy.t3", graph(1, 60, &[]));
    editor.open_path("Plain");
    assert_eq!(editor.bpm(), 95.0);

    editor.write("Coded/Renamed.t3", graph(1, 95, &[]));
    editor.write("Coded/Renamed.cs", "");
    editor.write("Coded/Old.t3", graph(1, 60, &[]));
    editor.open_path("Coded");
    assert_eq!(editor.bpm(), 95.0);

    editor.write("Plain/Outer.t3", graph(2, 95, &[1]));
    editor.open_path("Plain/Outer.t3");
    assert_eq!(editor.graph()["children"][0]["symbolName"], "Home");
}

#[test]
fn changed_graphs_are_picked_up_unasked() {
    for path in ["A", "A/Symbols/Home.t3"] {
        let mut editor = Editor::start();
        editor.tixl_project("A", "Me.A");
        editor.write("A/Symbols/Home.t3", graph(1, 95, &[2]));
        editor.open_path(path);
        // The second change comes after the look that the watcher takes when it starts.
        for bpm in [60, 70] {
            editor.write("A/Symbols/Home.t3", graph(1, bpm, &[2]));
            editor.eventually(|editor| editor.bpm() == f64::from(bpm));
        }
        editor.write("A/Symbols/new/deep/Fx.t3", graph(2, 70, &[]));
        editor.eventually(|editor| editor.graph()["children"][0]["symbolName"] == "Fx");
    }
}

#[test]
fn graphs_of_other_projects_load_under_their_own_package() {
    let mut editor = Editor::start();
    for (folder, package, number) in [("A", "Me.A", 2), ("B", "Me.B", 3), ("Lib", "Lib", 4)] {
        editor.tixl_project(&format!("TiXL/{folder}"), package);
        editor.write(&format!("TiXL/{folder}/fx/Fx.t3"), graph(number, 120, &[]));
    }
    editor.write("TiXL/A/Home.t3", graph(1, 120, &[2, 3, 4]));
    for path in ["TiXL/A", "TiXL/A/Home.t3", "TiXL"] {
        let missing = editor.open_path(path)["import"]["missing"].take();
        assert_eq!(list(&missing).len(), usize::from(path != "TiXL"), "{path}: {missing}");
        let error = editor.fails("addOp", json!({"symbolName": "Fx"}), "AMBIGUOUS");
        assert!(error.detail.contains("(Me.A, ") && error.detail.contains("(Me.B, "), "{error}");
        assert_eq!(editor.call("addOp", json!({"symbolName": "Me.B.Fx"}))["symbolId"], id(3));
    }
}
