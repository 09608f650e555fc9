//! What cue files can say, and how their failures read.

use crate::harness::{Desk, Outcome};

fn play(cue: impl AsRef<[u8]>) -> Outcome {
    let desk = Desk::new();
    desk.write("a.cue", cue);
    desk.run(&["test", "a.cue"])
}

#[test]
fn names_loops_and_includes_work_together() {
    let desk = Desk::new();
    desk.write(
        "cues/parts/_sum.cue",
        r#"{"add": {"op": "Add", "name": "sum", "Input1": {"op": "Value", "Float": "${base}"}}}"#,
    );
    desk.write(
        "cues/a.cue",
        r#"{"let": {"base": 10}}
        {"include": "parts/_sum.cue"}
        {"each": [{"in": 1, "out": 11}, {"in": 0.3, "out": 10.3}], "as": "case", "do": [
            {"method": "setInput", "childId": "sum", "inputName": "Input2", "value": "${case.in}"},
            {"method": "getOutput", "childId": "sum", "expect": {"value": "${case.out}"}}
        ]}
        {"repeat": 3, "as": "i", "do": [{"method": "addOp", "symbolName": "Value", "name": "v${i}", "as": "last"}]}
        {"method": "getGraphState", "expect": {"children[?@.name == 'v2'].childId": "${last.childId}"}}
        {"method": "deleteOp", "childId": "v3", "error": "NOT_FOUND", "expect": {"detail": {"contains": "v3"}}}"#,
    );
    desk.run(&["test", "cues"]).exits(0).says("1 of 1 cues ok; checks: 4 passed");
}

#[test]
fn a_failed_check_says_where_and_what_and_the_cue_goes_on() {
    let cue = r#"{"add": {"op": "Add", "name": "sum", "Input1": {"op": "Value", "Float": 2}}}
        {"method": "setInput", "childId": "sum", "inputName": "Input1", "value": 5, "expect": {"value": 6}}
        {"logs": {"require": "is wired", "errors": 0}}
        {"logs": {"warnings": 0}}
        {"logs": {"forbid": {"matches": "Input\\d"}}}
        {"snapshot": "later"}
        {"logs": {"warnings": 0}, "since": "later"}"#;
    let outcome = play(cue).exits(1).says("2 passed, 3 failed");
    let outcome =
        outcome.says("a.cue:2: `value` is not as expected\n    expected: 6\n      actual: 5.0\n");
    outcome
        .says("log: Warning: Input1 is wired")
        .says("a.cue:4: the log has too many warnings")
        .says("a.cue:5: the log has {");
}

#[test]
fn a_failed_request_ends_the_cue() {
    let cue = "{\"show\": \"Valu\"}\n{\"method\": \"ping\", \"expect\": {\"frame\": {\"min\": 0}}}";
    play(cue)
        .exits(1)
        .says("a.cue:1: addOp failed")
        .says("actual: NOT_FOUND")
        .says("0 passed, 1 failed");
}

#[test]
fn mistakes_are_refused_by_name_and_line() {
    for (step, message) in [
        (r#"{"baselin": "x"}"#, "unknown step `baselin`; did you mean `baseline`?"),
        (r#"{"baseline": "x", "sise": [1, 1]}"#, "unknown key `sise`; did you mean `size`?"),
        (r#"{"picture": {"blak": false}}"#, "in `picture`: unknown field `blak`"),
        (r#"{"logs": {"error": 0}}"#, "in `logs`: unknown key `error`; did you mean `errors`?"),
        (r#"{"metrics": {"fps": {"maxx": 1}}}"#, "in `metrics`: for `fps`: unknown key `maxx`"),
        (r#"{"logs": {"errors": 0, "errors": 9}}"#, "`errors` is given twice"),
        (r#"{"method": "ping", "expect": {}}"#, "in `expect`: {} expects nothing"),
        (r#"{"method": "ping""#, "this step's `{` is never closed"),
        (r#"{"include": "a.cue"}"#, "a.cue includes itself"),
        (r#"{"repeat": 100001, "do": []}"#, "`repeat` is limited to 100000"),
        ("ping", "a step is a JSON object"),
    ] {
        play(format!("// one\n{{\"repeat\": 1, \"do\": [\n{{\"method\": \"ping\"}}]}}\n{step}"))
            .exits(1)
            .says(&format!("a.cue:4: {message}"));
    }
    play("// nothing\n").exits(1).says("the cue has no steps");
    play(r#"{"method": "ping", "expekt": {"frame": 1}}"#)
        .exits(1)
        .says("a.cue:1: ping failed")
        .says("expekt");
    play(r#"{"write": "../x.wgsl", "text": ""}"#).exits(1).says("must be a plain relative path");
}

#[test]
fn files_saved_on_windows_read_like_clean_ones() {
    let cue = "\u{feff}# é\r\n\r\n{\"add\": {\"op\": \"String\", \"name\": \"s\", \"InputString\": \"é $${x}\"}} // é\r\n\
        {\"method\": \"getOutput\", \"childId\": \"s\", \"expect\": {\"value\": {\"length\": 6}}}\r\n";
    play(cue).exits(0).says("1 passed");
    play(cue.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .exits(0)
        .says("1 passed");
    play(b"// \xe9\n{\"method\": \"ping\"}").exits(1).says("save it as UTF-8");
}

#[test]
fn until_waits_and_gives_up_with_the_last_reply() {
    let cue = r#"{"defaults": {"timeout": 3}}
        {"method": "undo", "until": {"canUndo": false}}
        {"method": "ping", "until": {"frame": -1}}"#;
    play(cue).exits(1).says("1 passed, 1 failed").says("a.cue:3: the cue");
}

#[test]
fn paths_are_relative_to_the_cue() {
    let desk = Desk::new();
    desk.write(
        "deep/a.cue",
        r#"{"show": {"op": "DrawMesh", "Mesh": {"op": "CubeMesh"}}}
        {"method": "screenshot", "path": "out/cube.png", "width": 32, "height": 32}"#,
    );
    desk.ok(&["test", "deep"]);
    assert!(desk.path("deep/out/cube.png").exists());
}

#[test]
fn plain_requests_need_not_open_a_project() {
    let cue = r#"{"method": "addOp", "symbolName": "Add", "error": "NO_COMPOSITION"}
        {"method": "addOp", "symbolName": "Add", "name": "sum", "inputs": {"Input1": 2}}
        {"method": "getOutput", "childId": "sum", "expect": {"value": 2}}"#;
    play(cue).exits(0).says("2 passed");
}

#[test]
fn a_stray_character_is_named() {
    play("\u{1b}[32m{\"method\": \"ping\"}")
        .exits(1)
        .says("a.cue:1: unexpected character U+001B")
        .says("colour codes");
    play("\n{“method”: 1}").exits(1).says("a.cue:2: unexpected character U+201C '“'");
    play("{method@: 1}").exits(1).says("U+0040 '@'");
}
