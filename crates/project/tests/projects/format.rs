//! The project file.

use std::path::Path;

use fastrand::Rng;
use glam::Vec4;
use tiller_graph::*;
use tiller_project::ProjectError;
use tiller_project::format::{Contents, read, write};

use crate::support::{catalog, random_step};

const VERSION_1: &str = include_str!("../fixtures/version-1.json");

fn parse(text: &str) -> Result<Contents, ProjectError> {
    read(Path::new("project.json"), text, &catalog())
}

fn random_document(seed: u64) -> Document {
    let (mut document, mut rng) =
        (Document::new(Signature::new(SymbolId::random(), "Add")), Rng::with_seed(seed));
    (0..150).for_each(|_| drop(random_step(&mut document, &catalog(), &mut rng)));
    document
}

#[test]
fn save_then_open_is_the_identity() {
    for (seed, document) in (0..30).map(random_document).enumerate() {
        let text = write(&document, &catalog(), false);
        let reopened = parse(&text).unwrap();
        assert_eq!(reopened.document, document, "seed {seed}");
        assert_eq!(reopened.warnings, [""; 0]);
        assert_eq!(reopened.text(&catalog()), text);
    }
}

#[test]
fn unknown_operators_and_lost_slots_save_back_intact() {
    let mut narrowed = catalog();
    narrowed.iter_mut().for_each(|signature| signature.inputs.truncate(1));
    for document in (30..40).map(random_document) {
        let text = write(&document, &catalog(), false);
        for lesser in [&narrowed, &Vec::new()] {
            assert_eq!(read(Path::new(""), &text, lesser).unwrap().text(lesser), text);
            // Here the operators or slots went away while the project was open.
            let reopened = parse(&write(&document, lesser, false)).unwrap();
            assert_eq!(reopened.document, document);
        }
    }
}

#[test]
fn version_1_opens_whole() {
    let contents = parse(VERSION_1).unwrap();
    assert_eq!(contents.text(&catalog()), VERSION_1.replace('\r', ""));
    let (document, catalog) = (contents.document, catalog());
    let root = document.root_symbol();
    let sky = root.find_child("sky").unwrap();
    let input = |name| catalog[2].find_input(Some(name)).unwrap();
    assert_eq!(sky.value_at(input("Color"), 0.0), Value::Vector4(Vec4::new(1.0, 0.2, 0.1, 1.0)));
    assert_eq!(sky.value_at(input("Mode"), 0.0), Value::Int(3));
    assert_eq!(sky.value_at(input("Size"), 2.5), Value::Float(1.5));
    assert_eq!(
        (document.bpm(), document.symbols().len(), root.children().len(), root.wires().count()),
        (90.0, 2, 5, 4)
    );
    assert_eq!(root.find_child("ripple").unwrap().symbol, SymbolId::named("Ripple"));
}

#[test]
fn a_hand_written_file_needs_no_ids() {
    let text = r#"{"formatVersion": 1, "symbols": [{"name": "mine", "children": [
        {"op": "add", "name": "one", "values": {"a": 1, "Bb": 2}},
        {"op": "Add", "wires": {"B": [{"from": "one"}]}},
        {"op": "Pain"}]}]}"#;
    let Contents { document, warnings, .. } = parse(text).unwrap();
    assert_eq!(document.root_symbol().wires().count(), 1);
    assert_eq!(document, parse(text).unwrap().document);
    assert!(
        warnings[0].starts_with("project.json:2:63:") && warnings[0].ends_with("did you mean 'B'?"),
        "{warnings:?}"
    );
    assert!(warnings[1].ends_with("did you mean 'Paint'?"));
}

#[test]
fn what_would_have_no_effect_is_named() {
    let cases = [
        (r#""wires": {"A": [{"from": "one", "output": "Reslt"}]}"#, "did you mean 'Result'?"),
        (r#""wires": {"A": [{"from": "one"}, {"from": "one"}]}"#, "Add.A takes only one wire"),
        (r#""wires": {"A": [{"from": "paint"}]}"#, "gives Command, but Add.A takes Float"),
        (r#""keyframes": {"A": [{}, {}]}"#, "the keyframes of A do not fit a Float"),
        (r#""values": {"A": 1, "a": 2}"#, "'a' is set twice; the other value is dropped"),
        (r#""values": {"A": 1, "B": 2, "A": 3}"#, "'A' is set twice; the other value is dropped"),
        (
            r#""keyframes": {"A": [{}], "A": [{}]}"#,
            "'A' has keyframes twice; the others are dropped",
        ),
        (
            r#""keyframes": {"A": [{}], "a": [{}]}"#,
            "'a' has keyframes twice; the others are dropped",
        ),
        (
            r#""keyframes": {"A": [{"Keys": [{"Time": 1, "Value": 1}, {"Time": 1, "Value": 2}]}]}"#,
            "'A' has two keys at one time; the first is dropped",
        ),
        (r#""wires": {"A": [{"from": "one"}], "A": []}"#, "'A' has wires twice; these are dropped"),
        (
            r#""wires": {"A": [{"from": "one"}], "a": [{"from": "one"}]}"#,
            "Add.A takes only one wire",
        ),
        (
            r#""name": "me", "wires": {"A": [{"from": "me"}]}"#,
            "the wire from me to me.A in mine closes a loop, so it is left out",
        ),
    ];
    for (fields, end) in cases {
        let text = format!(
            r#"{{"formatVersion": 1, "symbols": [{{"name": "mine", "children": [
            {{"op": "Add", "name": "one"}}, {{"op": "Paint", "name": "paint"}}, {{"op": "Add", {fields}}}]}}]}}"#
        );
        let warnings = parse(&text).unwrap().warnings;
        assert!(matches!(&warnings[..], [only] if only.ends_with(end)), "{warnings:?}");
    }
}

#[test]
fn a_broken_file_gives_its_line_and_column() {
    let with = |child: &str| {
        format!(
            "{{\"formatVersion\": 1, \"symbols\": [{{\"name\": \"é\", \"children\": [\n{child}]}}]}}"
        )
    };
    let cases = [
        (r#"{"op": "Add",, }"#, "project.json:2:14: key must be a string"),
        (r#"{"op": "Add", "nmae": "x"}"#, "project.json:2:20: unknown field `nmae`"),
        (
            r#"{"op": "Add", "wires": {"A": [{"from": "é"}]}}"#,
            "project.json:2:31: é has no operator 'é'",
        ),
        (
            r#"]}, {"name": "Inner", "children": [{"op": "Inner"}"#,
            "project.json:2:43: adding Inner would make Inner contain itself",
        ),
        ("<<<<<<< HEAD", "project.json:2:1: a merge conflict"),
    ];
    for (child, start) in cases {
        let message = parse(&with(child)).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    assert!(matches!(parse(""), Err(ProjectError::Broken { line: 1, .. })));
}

#[test]
fn a_newer_format_is_refused_by_name() {
    for text in [r#"{"formatVersion": 7, "symbols": []}"#, r#"{"new": true, "formatVersion": 7}"#] {
        assert!(parse(text).unwrap_err().to_string().contains("format version 7"));
    }
}

#[test]
fn a_null_tempo_and_blank_names_open_with_warnings() {
    let text = r#"{"formatVersion": 1, "bpm": null,
        "symbols": [{"name": "", "inputs": [{"name": " ", "type": "Float"}]}]}"#;
    let blank = "this name is blank; give it one by which it can be found";
    assert_eq!(
        parse(text).unwrap().warnings,
        [
            "project.json:1:29: bpm is null, so it is 120".into(),
            format!("project.json:2:30: {blank}"),
            format!("project.json:2:54: {blank}"),
        ]
    );
}

#[test]
fn accents_match_in_either_encoding_yet_keep_two_graphs_apart() {
    let (composed, apart) = ("Caf\u{e9}", "Cafe\u{301}");
    let uses = |graphs: &[&str]| {
        let graphs: String =
            graphs.iter().map(|name| format!(r#", {{"name": "{name}"}}"#)).collect();
        let children = format!(r#"[{{"op": "{composed}"}}, {{"op": "{apart}"}}]"#);
        let text = format!(
            r#"{{"formatVersion": 1, "symbols": [{{"name": "mine", "children": {children}}}{graphs}]}}"#
        );
        let Contents { document, warnings, .. } = parse(&text).unwrap();
        assert_eq!(warnings, [""; 0]);
        document.root_symbol().uses().count()
    };
    assert_eq!([uses(&[composed]), uses(&[apart]), uses(&[composed, apart])], [1, 1, 2]);
}
