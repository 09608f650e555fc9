//! TiXL's projects.

use std::fs;
use std::path::{Path, PathBuf};

use glam::Vec2;
use tiller_graph::*;
use tiller_project::{Access, Project};

use crate::desk::{Desk, add, names};
use crate::support::{catalog, operator};

/// Turns `«Name»` into a GUID: that of a test operator or slot, or else one of its own.
fn with_ids(template: &str) -> String {
    let id = |found: &regex::Captures| match &found[1] {
        "parent" => ChildId::PARENT.to_string(),
        name @ ("Add" | "Sum" | "Paint") => operator(name).to_string(),
        name => SymbolId::named(name).to_string(),
    };
    regex::Regex::new("«([^»]+)»").unwrap().replace_all(template, id).into()
}

fn wires(list: &[[&str; 4]]) -> String {
    let wire = |[a, b, c, d]: &[&str; 4]| {
        format!(
            r#"{{"SourceParentOrChildId": "«{a}»", "SourceSlotId": "«{b}»", "TargetParentOrChildId": "«{c}»", "TargetSlotId": "«{d}»"}},"#
        )
    };
    list.iter().map(wire).collect()
}

/// A project whose home graph nests another, with its files in these three folders.
fn write_project(desk: &Desk, [graphs, layouts, code]: [&str; 3]) -> PathBuf {
    let put = |path: String, text: &str| {
        desk.put(format!("TiXL/Show/{path}"), &with_ids(text).replace('\n', "\r\n"))
    };
    let home_wires = wires(&[
        ["nested", "result", "sum", "in Terms"],
        ["strange", "other", "sum", "in Terms"],
        ["gone", "other", "sum", "in Terms"],
        ["paint", "out Output", "parent", "output"],
    ]);
    let home = r#"{"Id": "«Home»"/*Home*/, "Inputs": [], "Children": [
        {"Id": "«paint»"/*"sky" \*/, "SymbolId": "«Paint»", "Name": "sky", "InputValues": [
            {"Id": "«in Path»"/*Path*/, "Type": "System.String", "Value": "Lib:images/WHITE.png"},
            {"Id": "«old»"/*Gone*/, "Type": "System.String", "Value": "/* text */"},
        ], "Outputs": [{"Id": "«out Output»", "IsDisabled": true, "OutputData": {"TimeClip":
            {"TimeRange": {"Start": 1, "End": 3}, "SourceRange": {"Start": 0, "End": 1}, "LayerIndex": 2}}}]},
        {"Id": "«sum»"/*Sum*/, "SymbolId": "«Sum»", "IsBypassed": true},
        {"Id": "«sum»"/*Sum*/, "SymbolId": "«Sum»"},
        {"Id": "«nested»"/*Inner*/, "SymbolId": "«Inner»"},
        {"Id": "«strange»"/*Strange*/, "SymbolId": "«Strange»", "InputValues": [{"Id": "«x»"/*X*/, "Value": 2.5}]},
        ], "Connections": [WIRES], "PlaybackSettings": {"Enabled": true, "Bpm": 90.0},
        "Animator": [{"InstanceId": "«paint»", "InputId": "«in Size»", "Curve": {"Keys": [
            {"Time": 0, "Value": 0, "OutType": "Linear", "New": 1}, {"Time": 2, "Value": 8, "OutType": "Linear"}]}}]}"#;
    put(format!("{graphs}/Home.t3"), &format!("\u{feff}{}", home.replace("WIRES", &home_wires)));
    let layout = r#"{"Id": "«Home»", "OutputUis": [{"OutputId": "«output»"/*Picture*/}], "SymbolChildUis": [
        {"ChildId": "«paint»", "Position": {"X": 10, "Y": 20}}, {"ChildId": "«sum»", "Position": {"X": "-Infinity", "Y": 0}}]}"#;
    put(format!("{layouts}/Home.t3ui"), layout);
    let inner = r#"{"Id": "«Inner»"/*Inner*/, "Inputs": [{"Id": "«number»"/*Number*/, "DefaultValue": 3}],
        "Children": [{"Id": "«add»"/*Add*/, "SymbolId": "«Add»"}], "Connections": [WIRES]}"#;
    let inner_wires =
        wires(&[["parent", "number", "add", "in A"], ["add", "out Result", "parent", "result"]]);
    put(format!("{graphs}/deep/Inner.t3"), &inner.replace("WIRES", &inner_wires));
    put(format!("{graphs}/Strange.t3"), r#"{"Id": "«Strange»"/*Strange*/}"#);
    let class = |name: &str, body: &str| {
        format!(
            "namespace Show.parts;\n[Guid(\"«{name}»\")]\ninternal sealed class {name} : Instance<{name}> {{\n{body}\n}}"
        )
    };
    let slots = r#"[Output(Guid = "{«result»}")] public readonly Slot<float> Doubled = new();
        // [Input(Guid = "«no»")] public readonly InputSlot<float> Removed = new();
        [Input(Guid = "«number»")] public readonly MultiInputSlot<System.Single> Numbers = new();
        [Input(Guid = "«mode»", MappedType = typeof(Modes))] public readonly InputSlot<int> Mode = new();
        [Input(Guid = "«list»")] public readonly InputSlot<System.Collections.Generic.List<float>> List = new();
        private enum Modes { Slow, Fast = 4, }"#;
    put(format!("{code}/Renamed.cs"), &class("Inner", slots));
    put(
        format!("{code}/Strange.cs"),
        &class("Strange", "public Strange() { Result.UpdateAction += Update; }"),
    );
    put("obj/Junk.t3".into(), "junk");
    put("Assets/own.png".into(), "own");
    desk.put(
        "TiXL/Lib/Lib.csproj",
        "<Project><PropertyGroup><RootNamespace>Lib</RootNamespace></PropertyGroup></Project>",
    );
    desk.put("TiXL/Lib/Assets/images/white.png", "white");
    let manifest = r#"<Project xmlns="x"><PropertyGroup><RootNamespace>me.Show</RootNamespace></PropertyGroup>
        <PropertyGroup><HomeGuid>«Home»</HomeGuid></PropertyGroup></Project>"#;
    put("Show.csproj".into(), manifest).parent().unwrap().into()
}

fn open(desk: &Desk, path: &Path) -> Project {
    desk.projects.open(path.to_str().unwrap(), &catalog(), Access::Journalled).unwrap()
}

fn files_below(folder: &Path) -> Vec<(PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| (entry.path().into(), fs::read(entry.path()).ok())).collect()
}

#[test]
fn every_layout_opens_whole_and_reports_what_it_lacks() {
    for layout in [[".", ".", "."], ["Symbols"; 3], ["Symbols", "SymbolUis", "SourceCode"]] {
        let desk = Desk::new();
        let project = open(&desk, &write_project(&desk, layout));
        let (document, report) = (&project.document, project.import_report().unwrap());
        assert_eq!(
            (report.symbols, report.children, report.connections, report.problems.len()),
            (2, 5, 5, 3),
            "{report:?}"
        );
        assert_eq!(
            (&report.missing, &report.missing_inputs),
            (&vec![("Strange".into(), 1)], &vec![("Paint.Gone".into(), 1)])
        );

        let root = document.root_symbol();
        let (sky, sum) =
            (root.find_child("sky").unwrap(), root.child(ChildId::named("sum")).unwrap());
        assert_eq!(
            (document.bpm(), sky.position, sky.disabled, sum.bypassed),
            (90.0, Vec2::new(10.0, 20.0), true, true)
        );
        assert_eq!(sky.value_at(&catalog()[2].inputs[0], 0.5), Value::Float(2.0));
        assert_eq!(sky.clip.unwrap().source_time(2.0), 0.5);
        let order: Vec<ChildId> = root.wires_into(sum.id).map(|wire| wire.source.child).collect();
        assert_eq!(order, ["nested", "strange"].map(ChildId::named));
        assert_eq!(root.signature.find_output(Some("Picture")).unwrap().ty, Type::Command);

        let inner = document.find_symbol(&Vec::new(), "me.Show.Inner").unwrap().clone();
        let [numbers, mode, list] = &inner.inputs[..] else { panic!("{:?}", inner.inputs) };
        assert_eq!(
            (numbers.multi, &numbers.default, list.ty),
            (true, &Value::Float(3.0), Type::FloatList)
        );
        assert_eq!(
            (mode.choices.as_ref().unwrap().name(4), inner.outputs[0].name.as_str()),
            (Some("Fast"), "Doubled")
        );
    }
}

#[test]
fn one_file_brings_the_graphs_it_nests_and_slots_are_inferred() {
    let desk = Desk::new();
    let folder = write_project(&desk, ["."; 3]);
    fs::remove_file(folder.join("Renamed.cs")).unwrap();
    let project = open(&desk, &folder.join("Home.t3"));
    let inner = &project.document.symbol(SymbolId::named("Inner")).unwrap().signature;
    assert_eq!((&*inner.inputs[0].name, &inner.inputs[0].default), ("Number", &Value::Float(3.0)));
    assert_eq!(inner.outputs[0].ty, Type::Float);
}

#[test]
fn saving_makes_a_project_that_stands_alone_and_never_writes_into_tixls() {
    let desk = Desk::new();
    let folder = write_project(&desk, ["."; 3]);
    let tixl = folder.parent().unwrap();
    let before = files_below(tixl);
    add(&mut open(&desk, &folder), "mine");
    let mut project = open(&desk, &folder);
    project.save(&catalog()).unwrap();
    assert_eq!(project.folder(), Some(&*desk.projects.folder().join("Show")));
    assert_eq!(files_below(tixl), before);

    fs::remove_dir_all(tixl).unwrap();
    let saved = open(&desk, Path::new("Show"));
    assert_eq!((&saved.document, names(&saved)), (&project.document, vec!["sky", "mine"]));
    let read = |address| fs::read_to_string(saved.assets().resolve(address)).unwrap();
    assert_eq!(read("Lib:images/WHITE.png"), "white");
    for address in
        ["me.Show:own.png", "Resources\\own.png", "/me.Show/own.png", "C:\\Users\\me\\own.png"]
    {
        assert_eq!(read(address), "own", "{address}");
    }
}

#[test]
fn a_broken_graph_gives_its_line_or_is_reported_among_others() {
    let desk = Desk::new();
    let folder = write_project(&desk, ["."; 3]);
    let broken = desk.put("TiXL/Show/Broken.t3", "{\n  \"Id\": ]");
    let error =
        desk.projects.open(broken.to_str().unwrap(), &catalog(), Access::Private).err().unwrap();
    assert!(error.to_string().contains("Broken.t3:2:9"), "{error}");
    assert!(
        open(&desk, &folder)
            .import_report()
            .unwrap()
            .problems
            .iter()
            .any(|it| it.contains("Broken.t3:2:9"))
    );
}
