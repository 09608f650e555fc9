//! The UI methods, with no window.

use serde_json::Value;

use crate::harness::{Editor, json, list};

fn widget(editor: &mut Editor, name: &str) -> Value {
    let state = editor.call("getUiState", json!({}));
    let found = list(&state["widgets"]).iter().find(|widget| widget["name"] == name);
    found.unwrap_or_else(|| panic!("no widget {name}")).clone()
}

fn numbers<const N: usize>(object: &Value, keys: [&str; N]) -> [f64; N] {
    keys.map(|key| object[key].as_f64().unwrap())
}

fn rect(widget: &Value) -> [f64; 4] {
    numbers(&widget["rect"], ["x", "y", "width", "height"])
}

/// The colour that a screenshot of the UI has at a place in a widget.
fn colour(editor: &mut Editor, widget: &Value, across: f64) -> [u8; 4] {
    let [x, y, width, height] = rect(widget);
    let picture = editor.picture(json!({"target": "ui"}));
    picture.get_pixel((x + width * across) as u32, (y + height / 2.0) as u32).0
}

fn place(editor: &mut Editor, name: &str, x: f64, y: f64) -> Value {
    let add = json!({"symbolName": "Value", "name": name, "posX": x, "posY": y});
    editor.call("addOp", add)["childId"].take()
}

#[test]
fn operators_have_true_rectangles_through_pan_and_zoom() {
    let mut editor = Editor::start();
    let near = place(&mut editor, "near", 300.0, -40.0);
    place(&mut editor, "far", 90_000.0, 0.0);
    let view = editor.call("setGraphView", json!({"centerX": 350, "centerY": 10, "scale": 2}));
    assert_eq!(view, editor.call("getGraphView", json!({})));

    let [left, top, scroll_x, scroll_y] =
        numbers(&view, ["windowX", "windowY", "scrollX", "scrollY"]);
    let shown = widget(&mut editor, "near");
    assert_eq!((&shown["childId"], &shown["visible"]), (&near, &json!(true)));
    assert_eq!(
        rect(&shown),
        [left + (300.0 - scroll_x) * 2.0, top + (-40.0 - scroll_y) * 2.0, 280.0, 70.0]
    );
    assert_ne!(colour(&mut editor, &shown, 0.9), colour(&mut editor, &shown, 1.3));
    let [x, _, width, _] = rect(&widget(&mut editor, "near.Result"));
    assert_eq!(x + width / 2.0, rect(&shown)[0] + 280.0);

    assert_eq!(widget(&mut editor, "far")["visible"], false);
    editor.call("focusGraphView", json!({"childIds": ["far"], "smooth": true}));
    assert_eq!(widget(&mut editor, "far")["visible"], true);
    assert_eq!(widget(&mut editor, "near")["visible"], false);
}

#[test]
fn a_screenshot_of_the_ui_is_opaque_and_never_stale() {
    let mut editor = Editor::start();
    editor.show_cube();
    for (hex, channel) in [("#ff0000", 0), ("#0000ff", 2)] {
        editor.set("draw.Color", json!(hex));
        let view = widget(&mut editor, "Picture");
        let seen = colour(&mut editor, &view, 0.5);
        assert!(seen[channel] > seen[2 - channel] + 60, "{hex} shows as {seen:?}");
    }
    let whole = editor.picture(json!({"target": "ui"}));
    assert_eq!(whole.dimensions(), (1280, 720));
    assert!(whole.pixels().all(|pixel| pixel[3] == 255));
    assert_eq!(editor.picture(json!({"target": "ui", "width": 320})).dimensions(), (320, 180));
}

#[test]
fn the_light_turns_magenta_again_on_any_request_but_ping() {
    let mut editor = Editor::start();
    editor.call("setAgentState", json!({"state": "ready", "note": "Done"}));
    editor.call("ping", json!({}));
    let light = widget(&mut editor, "Agent");
    assert_eq!(light["value"], "busy");
    let [red, green, blue, _] = colour(&mut editor, &light, 12.0 / rect(&light)[2]);
    assert!(red > 200 && green < 100 && blue > 200);
}

#[test]
fn a_panel_is_asked_for_by_name_and_bad_views_are_refused() {
    let mut editor = Editor::start();
    let state = editor.call("getUiState", json!({"panel": "timeline"}));
    assert!(list(&state["widgets"]).iter().any(|widget| widget["name"] == "Ruler"));
    assert!(list(&state["widgets"]).iter().all(|widget| widget["panel"] == "Timeline"));
    assert!(
        editor.fails("getUiState", json!({"panel": "Grph"}), "NOT_FOUND").detail.contains("Graph")
    );

    editor.fails("focusGraphView", json!({}), "NOTHING_TO_FOCUS");
    let before = editor.call("getGraphView", json!({}));
    let flat = json!({"minX": 0, "minY": 0, "maxX": 0, "maxY": 10});
    for bad in [
        json!({"scale": 0}),
        json!({"zoomBy": 1e9}),
        json!({"centerX": 1e30}),
        json!({"area": flat}),
    ] {
        editor.fails("setGraphView", bad, "INVALID_PARAM");
    }
    assert_eq!(editor.call("getGraphView", json!({})), before);
}

#[test]
fn extreme_views_still_draw() {
    let mut editor = Editor::start();
    editor.show_cube();
    place(&mut editor, "edge", 1e9, -1e9);
    for view in [
        json!({"scale": 100, "centerX": 70, "centerY": 17}),
        json!({"scale": 0.001}),
        json!({"scale": 100, "centerX": 1e9, "centerY": -1e9}),
    ] {
        editor.call("setGraphView", view);
        assert_eq!(editor.picture(json!({"target": "ui", "height": 90})).dimensions(), (160, 90));
    }
    assert_eq!(editor.log("warning"), [""; 0]);
}
