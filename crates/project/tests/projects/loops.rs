//! What Tiller 0.1.0 stored of a graph with a loop. That release wrote the fixtures.
//!
//! In `loop-made.journal`, a feeds b and b feeds c. Then c is moved and wired to b, and so is d; both wires are undone
//! and redone; e is wired to b; d's wire is removed by its index; and the tempo is set. `loop.json` is that, saved.
//! `loop-undone.journal` goes on from there: d is wired to b before e, and the wire from b to c is removed.

use tiller_graph::{Edit, InputDef, OutputDef, Signature, SlotId, SymbolId, Target, Type};
use tiller_project::{Access, Project};

use crate::desk::Desk;

const FILE: &str = include_str!("../fixtures/loop.json");
const WARNING: &str = "the wire from c to b.Commands in demo closes a loop, so it is left out";

fn catalog() -> Vec<Signature> {
    let slot = |id| SlotId::parse(id).unwrap();
    let input = InputDef {
        id: slot("9e961f73-1ee7-4369-9ac7-5c653e570b6f"),
        multi: true,
        ..InputDef::new("Commands", Type::Command)
    };
    let output = OutputDef {
        id: slot("977ca2f4-cddb-4b9a-82b2-ff66453bbf9b"),
        ..OutputDef::new("Output", Type::Command)
    };
    let id = SymbolId::parse("a3f64d34-1fab-4230-86b3-1c3deba3f90b").unwrap();
    vec![Signature { inputs: vec![input], outputs: vec![output], ..Signature::new(id, "Group") }]
}

fn open(desk: &Desk) -> Project {
    desk.projects.open("demo", &catalog(), Access::Journalled).unwrap()
}

/// The names of what feeds b, and of what feeds c.
fn feeders(project: &Project) -> [String; 2] {
    let graph = project.document.root_symbol();
    ["b", "c"].map(|name| {
        let wires = graph.wires_into(graph.find_child(name).unwrap().id);
        wires.filter_map(|wire| graph.child(wire.source.child)?.name.as_deref()).collect()
    })
}

/// The project opens with all but the closing wire, and an edit that counts wires is recovered as it was made.
fn assert_opens_and_goes_on(desk: &Desk, recovered: usize) {
    let mut project = open(desk);
    assert_eq!(feeders(&project), ["ae", "b"]);
    assert_eq!((project.document.bpm(), project.recovered_edits()), (90.0, recovered));
    assert!(project.warnings.iter().any(|it| it.ends_with(WARNING)), "{:?}", project.warnings);

    let child = project.document.root_symbol().find_child("b").unwrap().id;
    let target = Target { child, slot: catalog()[0].inputs[0].id };
    let edit = Edit::Disconnect(project.document.root(), target, 1);
    project.document.apply(edit.clone()).unwrap();
    project.record(&[edit]).unwrap();
    drop(project);
    let mut project = open(desk);
    assert_eq!(feeders(&project), ["a", "b"]);
    assert_eq!(project.recovered_edits(), recovered + 1);
    project.save(&catalog()).unwrap();
    assert_eq!(open(desk).warnings, [""; 0]);
}

#[test]
fn a_file_loses_only_the_closing_wire() {
    let desk = Desk::new();
    desk.put("projects/demo/project.json", FILE);
    assert_opens_and_goes_on(&desk, 0);
}

#[test]
fn a_journal_loses_only_the_closing_wire() {
    let (desk, journal) = (Desk::new(), include_str!("../fixtures/loop-made.journal"));
    let base = journal.lines().next().unwrap().split_once(' ').unwrap().1;
    let base: serde_json::Value = serde_json::from_str(base).unwrap();
    desk.put("projects/demo/project.json", base["base"]["text"].as_str().unwrap());
    desk.put("projects/demo/.tiller/old.journal", journal);
    assert_opens_and_goes_on(&desk, 17);
}

#[test]
fn a_journal_that_opens_the_loop_again_loses_nothing() {
    let desk = Desk::new();
    desk.put("projects/demo/project.json", FILE);
    desk.put("projects/demo/.tiller/old.journal", include_str!("../fixtures/loop-undone.journal"));
    for _ in 0..2 {
        let project = open(&desk);
        assert_eq!(feeders(&project), ["acde", ""]);
        assert_eq!(project.recovered_edits(), 2);
    }
}
