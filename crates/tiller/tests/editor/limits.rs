//! Work that would hold up other clients, or grow without end, stops at its limit.

use crate::harness::{Editor, json};

/// A script that ends at once if `Ends` is set, and otherwise never.
const SPIN: &str = "type Inputs = { Ends: boolean, Label: number }
type Outputs = { Out: number }
return function(input, context)
    local seconds = context.seconds
    while not input.Ends do end
    return { Out = seconds }
end";

#[test]
fn a_runaway_script_gets_its_whole_second_only_once() {
    let mut editor = Editor::start();
    editor.write("projects/_agentTests/operators/Spin.luau", SPIN);
    editor.call("reload", json!({"project": "_agentTests"}));
    editor.add("Spin", "spin", json!({}));
    let limit_at = |editor: &mut Editor, seconds: u32| {
        editor.call("setTime", json!({"seconds": seconds}));
        assert!(editor.output("spin").is_null());
        editor.log("error").pop().unwrap().rsplit(' ').next().unwrap().to_owned()
    };
    assert_eq!([1, 2].map(|seconds| limit_at(&mut editor, seconds)), ["1s", "50ms"]);
    editor.set("spin.Label", json!(1));
    assert_eq!(limit_at(&mut editor, 3), "1s");
    editor.set("spin.Ends", json!(true));
    assert_eq!(editor.output("spin"), 3.0);
}

#[test]
fn a_batch_gives_up_a_long_simulation_and_leaves_no_trace() {
    let mut editor = Editor::start();
    editor.add("FractalNoise", "noise", json!({}));
    editor.add("AdvancedFeedback", "feedback", json!({}));
    editor.show_cube();
    editor.wire("draw", "feedback");
    let before = editor.graph();
    let requests = json!([
        {"method": "deleteOp", "childId": "noise"},
        {"method": "screenshot", "childId": "feedback", "width": 1024, "height": 1024, "timeInSecs": 600},
    ]);
    let error = editor.fails("batch", json!({"requests": requests}), "LIMIT_EXCEEDED");
    assert_eq!((error.index, editor.graph()), (Some(1), before));
}

#[test]
fn undo_reaches_back_ten_thousand_steps() {
    let mut editor = Editor::start();
    editor.add("Value", "v", json!({}));
    let set =
        |value| json!({"method": "setInput", "childId": "v", "inputName": "Float", "value": value});
    let undos = std::iter::repeat_n(json!({"method": "undo"}), 10_005);
    editor.client.pipeline(&(1..=10_005).map(set).chain(undos).collect::<Vec<_>>()).unwrap();
    assert_eq!(editor.output("v"), 5.0);
}

#[test]
fn graphs_that_double_at_every_level_stop_at_the_limit() {
    let mut editor = Editor::start();
    editor.add("Value", "level", json!({"Float": 1}));
    let mut inside = vec!["level".to_owned()];
    // Idle operators count too, which reaches the limit sooner.
    inside.extend((0..50).map(|_| editor.add("Value", "idle", json!({}))));
    for level in 0..40 {
        let name = format!("Level{level}");
        editor.add("Add", "reader", json!({}));
        editor.wire(&inside[0], "reader.Input1");
        editor.call("combineOps", json!({"childIds": inside, "symbolName": name, "name": "left"}));
        editor.add(&name, "right", json!({}));
        editor.wire("right", "reader.Input2");
        editor.call("renameOp", json!({"childId": "reader", "name": "sum"}));
        inside = ["sum", "left", "right"].map(String::from).into();
        if level == 3 {
            assert_eq!(editor.output("sum"), 16.0);
        }
    }
    editor.output("sum");
    assert!(editor.log("error")[0].contains("more than 500000 operators"));
}

#[test]
fn loops_that_come_back_within_the_limit_work_again() {
    let mut editor = Editor::start();
    let loops: Vec<_> =
        (0..11).map(|_| editor.add("Loop", "loop", json!({"Count": 95_000}))).collect();
    loops.windows(2).for_each(|pair| drop(editor.wire(&pair[1], &pair[0])));
    editor.pin(&loops[0]);
    let fails = |editor: &mut Editor| editor.graph().to_string().contains("more than 1000000");
    assert!(fails(&mut editor));
    editor.set(&format!("{}.Count", loops[0]), json!(1));
    assert!(!fails(&mut editor));
}
