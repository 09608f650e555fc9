//! The journal. Dropping a project leaves on disk just what killing its editor would.

use std::fs;

use fastrand::Rng;
use tiller_graph::{Change, Edit, History, SlotId, Value};
use tiller_project::{Access, ProjectError, TESTS};

use crate::desk::{Desk, add, names};
use crate::support::{catalog, random_step};

#[test]
fn edits_undo_and_redo_come_back_across_saves() {
    for seed in 0..5 {
        let (desk, catalog, mut rng, mut history) =
            (Desk::new(), catalog(), Rng::with_seed(seed), History::default());
        let mut project = desk.open();
        for turn in 0..150 {
            let edits = match rng.u8(..6) {
                0 | 1 => history.undo(&mut project.document).unwrap(),
                2 => history.redo(&mut project.document).unwrap(),
                _ => {
                    let step = random_step(&mut project.document, &catalog, &mut rng);
                    history.push(step.clone());
                    step.edits().to_vec()
                }
            };
            project.record(&edits).unwrap();
            if turn == 80 {
                project.save(&catalog).unwrap();
            }
        }
        let expected = (project.document.clone(), project.unsaved_edits());
        drop(project);
        let project = desk.open();
        assert_eq!((project.document.clone(), project.recovered_edits()), expected, "seed {seed}");
    }
}

#[test]
fn a_journal_cut_at_any_byte_recovers_a_prefix_and_goes_on() {
    let (desk, all) = (Desk::new(), ["a", "é", "c"]);
    let mut project = desk.open();
    all.iter().for_each(|name| add(&mut project, name));
    drop(project);
    let path = desk.state_files(".journal").remove(0);
    let bytes = fs::read(&path).unwrap();
    for cut in 0..=bytes.len() {
        desk.state_files(".journal").iter().try_for_each(fs::remove_file).unwrap();
        fs::write(&path, &bytes[..cut]).unwrap();
        let whole = bytes[..cut].iter().filter(|byte| **byte == b'\n').count().saturating_sub(1);
        let mut project = desk.open();
        assert_eq!(
            (names(&project), project.recovered_edits()),
            (all[..whole].to_vec(), whole),
            "cut at {cut}"
        );
        if cut % 40 == 0 {
            add(&mut project, "next");
            drop(project);
            assert_eq!(names(&desk.open()), [&all[..whole], &["next"]].concat());
        }
    }
}

#[test]
fn a_damaged_line_ends_recovery_and_is_reported() {
    let desk = Desk::new();
    ["first", "second", "third"].iter().for_each(|name| add(&mut desk.open(), name));
    let path = desk.state_files(".journal").remove(0);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("second", "sec0nd")).unwrap();
    let project = desk.open();
    assert_eq!((names(&project), desk.state_files(".damaged").len()), (vec!["first"], 1));
    assert!(project.warnings[0].contains("damaged"));
}

#[test]
fn a_crash_between_saving_and_dropping_the_journal_applies_nothing_twice() {
    let desk = Desk::new();
    let mut project = desk.open();
    add(&mut project, "a");
    let path = desk.state_files(".journal").remove(0);
    let journal = fs::read(&path).unwrap();
    project.save(&catalog()).unwrap();
    fs::write(&path, journal).unwrap();
    let project = desk.open();
    assert_eq!((names(&project), project.recovered_edits(), path.exists()), (vec!["a"], 0, false));
}

#[test]
fn a_file_changed_under_a_journal_is_a_conflict() {
    let desk = Desk::new();
    add(&mut desk.open(), "a");
    desk.edit_by_hand("120.0", "90.0");
    let mut project = desk.open();
    assert_eq!((names(&project), project.warnings.len()), (vec!["a"], 1));
    assert!(matches!(project.save(&catalog()), Err(ProjectError::Conflict { .. })));
    assert_eq!(project.revert(&catalog()).unwrap(), 1);
    drop(project);
    assert_eq!((desk.open().document.bpm(), desk.open().recovered_edits()), (90.0, 0));
}

#[test]
fn a_private_editor_sees_saved_files_and_leaves_nothing() {
    let desk = Desk::new();
    add(&mut desk.open(), "unsaved");
    let mut private = desk.projects.open("demo", &catalog(), Access::Private).unwrap();
    add(&mut private, "private");
    assert_eq!(
        (names(&private), private.unsaved_edits(), private.ignored_edits()),
        (vec!["private"], 1, 1)
    );
    drop(private);
    assert_eq!(names(&desk.open()), ["unsaved"]);
}

#[test]
fn a_built_in_project_recovers_and_saves_into_a_folder() {
    let desk = Desk::new();
    let open = || desk.projects.open(TESTS, &catalog(), Access::Journalled).unwrap();
    add(&mut open(), "a");
    assert_eq!(open().folder(), None);
    open().save(&catalog()).unwrap();
    assert_eq!(
        (names(&open()), open().folder()),
        (vec!["a"], Some(&*desk.projects.folder().join(TESTS)))
    );
}

#[test]
fn a_long_journal_is_compacted() {
    let desk = Desk::new();
    let mut project = desk.open();
    add(&mut project, "a");
    let (root, child) =
        (project.document.root(), project.document.root_symbol().find_child("a").unwrap().id);
    let big = Value::String("x".repeat(1 << 20).into());
    for value in std::iter::repeat_n(Some(big), 33).chain([None]) {
        let edit = Edit::Change(root, child, Change::Value(SlotId::named("Text"), value));
        project.document.apply(edit.clone()).unwrap();
        project.record(&[edit]).unwrap();
    }
    let expected = project.document.clone();
    drop(project);
    let journals = desk.state_files(".journal");
    assert!(journals.len() == 1 && fs::metadata(&journals[0]).unwrap().len() < 4 << 20);
    let project = desk.open();
    assert_eq!((&project.document, project.recovered_edits()), (&expected, 35));
}

#[test]
fn two_editors_that_both_died_lose_nothing() {
    let desk = Desk::new();
    let (mut first, mut second) = (desk.open(), desk.open());
    add(&mut first, "first");
    add(&mut second, "second");
    drop((first, second));
    let project = desk.open();
    let copies = desk.state_files(".json").iter().flat_map(fs::read_to_string).collect::<String>();
    assert!(
        ["first", "second"]
            .iter()
            .all(|name| names(&project).contains(name) || copies.contains(name))
    );
    assert_eq!(project.warnings.len(), 1);
}

#[test]
fn a_version_1_journal_replays_whole() {
    let desk = Desk::new();
    desk.put(
        "projects/demo/.tiller/old.journal",
        &include_str!("../fixtures/version-1.journal").replace('\r', ""),
    );
    let project = desk.open();
    let document = &project.document;
    assert_eq!((project.recovered_edits(), document.bpm(), document.symbols().len()), (6, 80.0, 2));
    let part = document.root_symbol().find_child("part").unwrap();
    let amount = &document.symbol(part.symbol).unwrap().signature.inputs[0];
    assert_eq!(
        (part.stored(amount), part.value_at(amount, 0.0)),
        (Some(Value::Float(0.25)), Value::Float(4.0))
    );
    assert!(part.bypassed && part.disabled && part.clip.is_some() && part.position.y == 2.0);
}
