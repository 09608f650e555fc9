//! A bad request gets an error that names the mistake, and changes nothing.

use crate::harness::{Editor, json};

const NOBODY: &str = "12345678-1234-1234-1234-123456789012";

#[test]
fn each_mistake_has_its_code_and_leaves_no_trace() {
    let mut editor = Editor::start();
    editor.show_cube();
    editor.add("Add", "a", json!({}));
    editor.add("Add", "b", json!({}));
    editor.add("Add", "twin", json!({}));
    editor.add("Add", "twin", json!({}));
    editor.add("Group", "group", json!({}));
    editor.wire("a", "b");
    let before = (
        editor.graph(),
        editor.call("getContext", json!({})),
        editor.call("getStructureVersion", json!({})),
    );

    let set = |child, input, value| json!({"childId": child, "inputName": input, "value": value});
    let wire = |source, target| json!({"sourceChildId": source, "targetChildId": target});
    let key = |more: &str| {
        let mut request =
            json!({"childId": "cube", "inputName": "Center", "value": [1, 2, 3], "timeInSecs": 1});
        request
            .as_object_mut()
            .unwrap()
            .extend(serde_json::from_str::<serde_json::Map<_, _>>(more).unwrap());
        request
    };
    let cases = [
        ("addOp", json!({}), "MISSING_PARAM", "symbolName"),
        ("addOp", json!({"symbolName": "CubMesh"}), "NOT_FOUND", "CubeMesh"),
        ("addOp", json!({"symbolId": NOBODY}), "NOT_FOUND", NOBODY),
        ("addOp", json!({"symbolName": "Add", "posx": 1}), "INVALID_PARAM", "posX"),
        (
            "addOp",
            json!({"symbolName": "Add", "inputs": {"Input1": 1, "Inptu2": 2}}),
            "NOT_FOUND",
            "Input2",
        ),
        ("addOp", json!({"symbolName": "Add", "name": NOBODY}), "INVALID_PARAM", "name"),
        ("addOp", json!({"symbolName": "Add", "posX": 1e300}), "INVALID_PARAM", "pos"),
        ("addOp", json!({"symbolName": "Add", "compositionId": "junk"}), "NOT_FOUND", "junk"),
        ("addOp", json!({"symbolName": "_agentTests"}), "CYCLE", "itself"),
        ("deleteOp", json!({}), "NOT_FOUND", "childId"),
        ("deleteOp", json!({"childId": "twin"}), "AMBIGUOUS", "twin"),
        ("setInput", set("draw", "Colour", json!("#ff0000")), "NOT_FOUND", "Color"),
        ("setInput", set("draw", "Color", json!({"X": 1, "Y": 1})), "INVALID_PARAM", "Z"),
        ("setInput", set("draw", "Culling", json!("Bak")), "INVALID_PARAM", "Back"),
        ("setInput", set("draw", "Mesh", json!(1)), "INVALID_PARAM", "Mesh"),
        ("setInput", set("a", "Input1", json!("one")), "INVALID_PARAM", "Input1"),
        ("setInput", json!({"childId": "a", "inputName": "Input1"}), "MISSING_PARAM", "value"),
        ("setInput", json!({"childId": "a", "value": 1}), "NOT_FOUND", "inputName"),
        ("connect", wire("cube", "a"), "TYPE_MISMATCH", "Mesh"),
        ("connect", wire("b", "a"), "CYCLE", "loop"),
        ("connect", wire(NOBODY, "a"), "NOT_FOUND", NOBODY),
        (
            "connect",
            json!({"sourceChildId": "draw", "targetChildId": "group", "multiInputIndex": 3}),
            "INVALID_PARAM",
            "multiInputIndex",
        ),
        (
            "connect",
            json!({"sourceChildId": "draw", "targetChildId": "group", "multiInputIndex": -2}),
            "INVALID_PARAM",
            "multiInputIndex",
        ),
        ("disconnect", json!({"targetChildId": "a"}), "NOT_FOUND", "wire"),
        ("setBypass", json!({"childId": "draw"}), "NOT_BYPASSABLE", "DrawMesh"),
        ("moveOp", json!({"childId": "a"}), "MISSING_PARAM", "posX"),
        ("duplicateOps", json!({"childIds": []}), "INVALID_PARAM", "childIds"),
        ("combineOps", json!({"childIds": ["a"], "symbolName": "Blur"}), "INVALID_PARAM", "Blur"),
        ("addInput", json!({"name": "Amount", "type": "Flaot"}), "INVALID_PARAM", "Float"),
        ("setKeyframe", key(r#"{"timeInSecs": null}"#), "MISSING_PARAM", "timeInSecs"),
        ("setKeyframe", key(r#"{"timeInSecs": 1e300}"#), "INVALID_PARAM", "timeInSecs"),
        ("setKeyframe", key(r#"{"component": 3, "value": 1}"#), "INVALID_PARAM", "component"),
        ("setKeyframe", key(r#"{"interpolation": "Smoth"}"#), "INVALID_PARAM", "Smooth"),
        (
            "removeKeyframe",
            json!({"childId": "a", "inputName": "Input1", "timeInSecs": 0}),
            "NOT_FOUND",
            "keyframes",
        ),
        ("setBpm", json!({"bpm": 0}), "INVALID_PARAM", "bpm"),
        ("dispatch", json!({"action": "AddOpp"}), "UNKNOWN_ACTION", "AddOp"),
        ("dispatch", json!({"action": "Shutdown"}), "UNKNOWN_ACTION", "SetInput"),
        ("select", json!({}), "MISSING_PARAM", "childId"),
        ("select", json!({"childIds": ["a", "junk"]}), "INVALID_PARAM", "junk"),
        ("pin", json!({"childId": NOBODY}), "NOT_FOUND", NOBODY),
        ("pin", json!({"instancePath": ["a", "b"]}), "NOT_FOUND", "instancePath"),
        ("getGraphState", json!({"compositionId": "junk"}), "INVALID_PARAM", "junk"),
        ("getGraphState", json!({"compositionId": NOBODY}), "NOT_FOUND", NOBODY),
        ("getOutput", json!({"childId": "a", "outputName": "Reslut"}), "NOT_FOUND", "Result"),
        (
            "getOutput",
            json!({"childId": "cube", "dumpObj": editor.path("x.txt")}),
            "INVALID_PARAM",
            ".obj",
        ),
        ("screenshot", json!({"width": 0}), "INVALID_PARAM", "width"),
        ("screenshot", json!({"width": 100_000, "height": 100_000}), "INVALID_PARAM", "limit"),
        ("screenshot", json!({"childId": "a"}), "NO_OUTPUT", "getOutput"),
        ("readPixels", json!({"x": 159, "y": 0, "columns": 2}), "INVALID_PARAM", "160x90"),
        ("setView", json!({"eye": [0, 0, 0]}), "INVALID_PARAM", "apart"),
        ("setPlayback", json!({"speed": 1, "loopInBars": [2, 1]}), "INVALID_PARAM", "loopInBars"),
        ("openProject", json!({}), "MISSING_PARAM", "name"),
        ("openProject", json!({"symbolId": "junk"}), "INVALID_PARAM", "GUID"),
        ("openProject", json!({"name": "_agnetTests"}), "NOT_FOUND", "_agentTests"),
        ("newProject", json!({"name": " "}), "MISSING_PARAM", "name"),
        ("newProject", json!({"name": "../outside"}), "CREATE_FAILED", "outside"),
    ];
    let mut wrong = Vec::new();
    for (method, params, code, mention) in cases {
        let outcome = editor.client.call_raw(method, params.clone());
        let error = outcome.as_ref().err().and_then(|error| error.protocol());
        if !error.is_some_and(|it| {
            it.code.as_str() == code && it.detail.to_lowercase().contains(&mention.to_lowercase())
        }) {
            wrong.push(format!(
                "{method} {params}: expected {code} about {mention}, got {outcome:?}"
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let after = (
        editor.graph(),
        editor.call("getContext", json!({})),
        editor.call("getStructureVersion", json!({})),
    );
    assert_eq!(after, before);
    assert_eq!(editor.log("warn"), [""; 0]);
}
