//! Symbols within symbols.

use crate::harness::{Editor, PARENT, json, list};

/// `first` and `second` are uses of `Doubler`, which holds `double`; they give 2 and 10.
fn two_doublers() -> (Editor, serde_json::Value) {
    let mut editor = Editor::start();
    editor.add("Multiply", "double", json!({"B": 2}));
    let combine = json!({"childIds": ["double"], "symbolName": "Doubler", "name": "first"});
    let doubler = editor.call("combineOps", combine)["symbolId"].take();
    editor.call(
        "addInput",
        json!({"compositionId": doubler, "name": "Number", "type": "Float", "default": 1}),
    );
    editor.call(
        "connect",
        json!({"compositionId": doubler, "sourceChildId": PARENT, "targetChildId": "double"}),
    );
    editor.add("Doubler", "second", json!({"Number": 5}));
    (editor, doubler)
}

#[test]
fn an_instance_path_reaches_one_use_and_an_edit_reaches_all() {
    let (mut editor, doubler) = two_doublers();
    let inner = |editor: &mut Editor, outer| {
        editor.call("getOutput", json!({"instancePath": [outer], "childId": "double"}))["value"]
            .take()
    };
    assert_eq!(
        (inner(&mut editor, "first"), inner(&mut editor, "second")),
        (json!(2.0), json!(10.0))
    );
    editor.call(
        "setInput",
        json!({"compositionId": doubler, "childId": "double", "inputName": "B", "value": 3}),
    );
    assert_eq!((editor.output("first"), editor.output("second")), (json!(3.0), json!(15.0)));

    let whole_path = json!({"instancePath": ["second", "double"], "childId": "double"});
    assert_eq!(editor.call("getOutput", whole_path)["value"], 15.0);

    editor.call("pin", json!({"instancePath": ["second", "double"]}));
    let path = editor.call("getContext", json!({}))["outputView"]["path"].take();
    assert_eq!(path, json!(["Doubler#2 (second)", "Multiply (double)"]));
}

#[test]
fn the_focus_enters_a_composition_and_leaves_when_that_is_undone() {
    let (mut editor, doubler) = two_doublers();
    editor.call("openComposition", json!({"instancePath": ["second"]}));
    assert_eq!(editor.output("double"), 10.0);
    assert_eq!(
        editor.call("openComposition", json!({"symbolId": doubler}))["symbolName"],
        "Doubler"
    );
    assert_eq!(
        editor.call("getContext", json!({}))["compositionPath"],
        json!(["Doubler#1 (first)"])
    );
    editor.fails("addOp", json!({"symbolName": "Doubler"}), "CYCLE");
    for _ in 0..4 {
        editor.call("undo", json!({}));
    }
    assert_eq!(editor.graph()["symbolName"], "_agentTests");
}

#[test]
fn depth_lists_each_nested_graph_once() {
    let (mut editor, _) = two_doublers();
    editor.call("combineOps", json!({"childIds": ["first", "second"], "symbolName": "Pair"}));
    for (depth, expected) in [(1, &[][..]), (2, &["Pair"]), (9, &["Pair", "Doubler"])] {
        let graph = editor.call("getGraphState", json!({"depth": depth}));
        let nested = graph.get("nested").map_or(&[][..], list);
        assert_eq!(nested.iter().map(|graph| &graph["symbolName"]).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn any_symbol_opens_as_the_root() {
    let (mut editor, doubler) = two_doublers();
    editor.call("save", json!({}));
    editor.call("openProject", json!({"name": "_Tests"}));
    assert_eq!(
        editor.call("openProject", json!({"symbolId": doubler}))["rootSymbolName"],
        "Doubler"
    );
    assert_eq!(editor.call("getOutput", json!({}))["value"], 2.0);
}
