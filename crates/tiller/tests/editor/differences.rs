//! Where Tiller differs from TiXL on purpose. Projects and the transport have tests of their own.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::Value;

use crate::harness::{Editor, PARENT, centre, json, list};

fn shown(editor: &mut Editor) -> Value {
    editor.call("getContext", json!({}))["outputView"]["symbolName"].take()
}

#[test]
fn reads_reflect_every_earlier_request_without_select_or_pump() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.add("Add", "sum", json!({"Input1": 1}));
    for (value, color, channel) in [(2.0, "#ff0000", 0), (5.0, "#0000ff", 2)] {
        editor.set("sum.Input2", json!(value));
        editor.set("draw.Color", json!(color));
        assert_eq!(editor.output("sum"), value + 1.0);
        let pixel = centre(&editor.picture(json!({})));
        assert!(pixel[channel] > 100 && pixel[2 - channel] < 10, "{pixel:?}");
    }
}

#[test]
fn no_flank_is_lost_between_frames() {
    let mut editor = Editor::start();
    editor.add("CountInt", "count", json!({"TriggerIncrement": false, "OnlyCountChanges": true}));
    for _ in 0..3 {
        editor.set("count.TriggerIncrement", json!(true));
        editor.set("count.TriggerIncrement", json!(false));
    }
    assert_eq!(editor.output("count"), 3);
    let graph = editor.graph();
    for _ in 0..2 {
        editor.call("trigger", json!({"childId": "count", "inputName": "TriggerIncrement"}));
    }
    assert_eq!((editor.output("count"), editor.graph()), (json!(5), graph));
    editor.fails("trigger", json!({"childId": "count", "inputName": "Delta"}), "INVALID_PARAM");
}

#[test]
fn the_view_starts_reset_on_every_open() {
    let mut editor = Editor::start();
    editor.show_cube();
    let straight = editor.picture(json!({}));
    editor.call("setView", json!({"eye": [0, 0, 5], "target": [0, 0, 9]}));
    assert_eq!(editor.call("screenshot", json!({}))["stats"]["coverage"], 0.0);
    editor.call("openProject", json!({"name": "_agentTests"}));
    editor.pin("draw");
    assert_eq!(editor.picture(json!({})), straight);
}

#[test]
fn only_pin_unpin_opening_and_select_move_the_output_view() {
    let mut editor = Editor::start();
    editor.add("Add", "sum", json!({}));
    editor.add("Blur", "blur", json!({}));
    assert_eq!(shown(&mut editor), "_agentTests");
    editor.call("select", json!({"childId": "sum"}));
    assert_eq!(shown(&mut editor), "Add");

    editor.pin("blur");
    editor.add("CubeMesh", "cube", json!({}));
    editor.call("select", json!({"childId": "cube"}));
    assert_eq!(shown(&mut editor), "Blur");
    editor.call("unpin", json!({}));
    assert_eq!(shown(&mut editor), "CubeMesh");

    editor.call("addOutput", json!({"name": "Out", "type": "Texture"}));
    editor.wire("blur", PARENT);
    editor.call("openProject", json!({"name": "_agentTests"}));
    editor.call("select", json!({"childId": "cube"}));
    assert_eq!(shown(&mut editor), "_agentTests");
}

#[test]
fn operators_without_a_position_never_overlap() {
    let mut editor = Editor::start();
    editor.call("addOp", json!({"symbolName": "Add", "posX": 0, "posY": 225}));
    for _ in 0..5 {
        editor.call("addOp", json!({"symbolName": "Add"}));
    }
    let mut rows: Vec<f64> =
        list(&editor.graph()["children"]).iter().map(|it| it["posY"].as_f64().unwrap()).collect();
    rows.sort_by(f64::total_cmp);
    assert!(rows.windows(2).all(|pair| pair[1] - pair[0] > 100.0), "{rows:?}");
}

#[test]
fn slow_requests_answer_in_order_after_a_half_close() {
    let mut editor = Editor::start();
    editor.show_cube();
    let mut socket = TcpStream::connect(("127.0.0.1", editor.process.port())).unwrap();
    for (id, method) in ["screenshot", "pumpFrames", "diagnose", "ping"].into_iter().enumerate() {
        writeln!(socket, "{}", json!({"id": id, "method": method})).unwrap();
    }
    socket.shutdown(Shutdown::Write).unwrap();
    let mut replies = String::new();
    socket.read_to_string(&mut replies).unwrap();
    let replies = replies.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let ids: Vec<_> = replies
        .inspect(|reply| assert_eq!(reply["ok"], true))
        .map(|mut it| it["id"].take())
        .collect();
    assert_eq!(ids, [0, 1, 2, 3]);
}

#[test]
fn undo_brings_back_a_replaced_wire() {
    let mut editor = Editor::start();
    editor.add("Value", "one", json!({"Float": 1}));
    editor.add("Value", "two", json!({"Float": 2}));
    editor.add("Add", "sum", json!({}));
    editor.wire("one", "sum.Input1");
    editor.wire("two", "sum.Input1");
    assert_eq!(editor.output("sum"), 2.0);
    editor.call("undo", json!({}));
    assert_eq!(editor.output("sum"), 1.0);
}

#[test]
fn screenshots_go_only_to_picture_files_and_make_their_folders() {
    let mut editor = Editor::start();
    editor.show_cube();
    let notes = editor.write("notes.txt", "mine");
    editor.fails("screenshot", json!({"path": notes}), "INVALID_PARAM");
    assert_eq!(std::fs::read_to_string(&notes).unwrap(), "mine");
    editor.fails("screenshot", json!({"path": notes.join("a.png")}), "SCREENSHOT_FAILED");
    for (name, start) in
        [("a/b/c.png", &b"\x89PNG"[..]), ("d.JPG", b"\xff\xd8"), ("e.jpeg", b"\xff\xd8")]
    {
        editor.call("screenshot", json!({"path": editor.path(name)}));
        assert!(std::fs::read(editor.path(name)).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn every_edit_and_nothing_else_moves_the_structure_version() {
    let mut editor = Editor::start();
    let version = |editor: &mut Editor| {
        let version =
            editor.call("getStructureVersion", json!({}))["structureVersion"].as_u64().unwrap();
        assert_eq!(editor.call("ping", json!({}))["structureVersion"], version);
        version
    };
    let start = version(&mut editor);
    editor.add("Add", "sum", json!({}));
    editor.set("sum.Input1", json!(1));
    editor.call("undo", json!({}));
    editor.fails(
        "setInput",
        json!({"childId": "sum", "inputName": "Input1", "value": []}),
        "INVALID_PARAM",
    );
    editor.pin("sum");
    editor.pump(3);
    assert_eq!(version(&mut editor), start + 3);
}

#[test]
fn only_the_bare_connect_prepends() {
    let mut editor = Editor::start();
    editor.add("CombineStrings", "all", json!({"Separator": ""}));
    for letter in ["a", "b", "c", "d"] {
        editor.add("String", letter, json!({"InputString": letter}));
    }
    let wire = |source: &str| json!({"method": "connect", "sourceChildId": source, "targetChildId": "all"});
    editor.wire("a", "all");
    editor.call("batch", json!({"requests": [wire("b")]}));
    assert!(editor.client.request(&wire("c")).unwrap().ok);
    editor.call(
        "connect",
        json!({"sourceChildId": "d", "targetChildId": "all", "multiInputIndex": 1}),
    );
    assert_eq!(editor.output("all"), "cdab");
    editor.call("disconnect", json!({"targetChildId": "all", "multiInputIndex": -1}));
    editor.call("disconnect", json!({"targetChildId": "all", "multiInputIndex": 0}));
    assert_eq!(editor.output("all"), "da");
}
