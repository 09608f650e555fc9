use tiller_protocol::SetGraphView;

use super::*;

/// `a` and `b` on the left, `sum` on the right.
fn numbers() -> Person {
    let mut person = Person::new();
    person.add("Value", "a", -300.0, -100.0);
    person.add("Value", "b", -300.0, 0.0);
    person.add("Add", "sum", 0.0, -50.0);
    person
}

#[test]
fn tab_searches_and_enter_adds_under_the_pointer() {
    let mut person = Person::new();
    let at = person.at("Canvas") + vec2(-150.0, -120.0);
    person.send(Event::PointerMoved(at));
    person.key(Key::Tab);
    assert_eq!(person.state().focus.as_deref(), Some("Search operators"));
    person.enter("cubemesh");
    assert!(person.rect("CubeMesh").min.distance(at) < 1.0);
    assert_eq!(person.selection().len(), 1);
    assert!(!person.sees("Search operators"));
}

#[test]
fn a_drag_moves_the_selection_in_one_undo_step_at_any_zoom() {
    let mut person = numbers();
    let zoom =
        SetGraphView { scale: Some(0.5), scroll_by_x: Some(-130.0), ..SetGraphView::default() };
    person.app.set_graph_view(&mut person.editor.engine, &zoom).unwrap();
    let before = ["a", "b", "sum"].map(|name| person.child(name).position);
    let around = person.rect("a").union(person.rect("b")).expand(15.0);
    person.drag(around.min, around.max);
    assert_eq!(person.selection(), ["a", "b"]);

    person.drag_by("a", vec2(20.0, 50.0));
    let by = glam::vec2(40.0, 100.0);
    assert_eq!(
        ["a", "b", "sum"].map(|name| person.child(name).position),
        [before[0] + by, before[1] + by, before[2]]
    );
    person.undo();
    assert_eq!(["a", "b", "sum"].map(|name| person.child(name).position), before);
}

#[test]
fn a_drag_keeps_its_operator_when_a_client_selects_another() {
    let mut person = numbers();
    let (from, before) = (person.at("a"), ["a", "b"].map(|name| person.child(name).position));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let to = from + vec2(50.0, 0.0);
    for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to)] {
        person.send(event);
    }
    person.call(Select { child_id: Some("b".into()), ..Select::default() });
    person.send(button(to, false));
    assert_eq!(
        ["a", "b"].map(|name| person.child(name).position),
        [before[0] + glam::Vec2::X * 50.0, before[1]]
    );
}

#[test]
fn shift_click_adds_to_the_selection_and_takes_from_it() {
    let mut person = numbers();
    person.click("a");
    assert_eq!(person.state().hover.as_deref(), Some("a"));
    person.hold(Modifiers::SHIFT);
    person.click("sum");
    assert_eq!(person.selection(), ["a", "sum"]);
    person.click("a");
    assert_eq!(person.selection(), ["sum"]);
}

#[test]
fn wires_are_made_moved_and_pulled_out() {
    let mut person = numbers();
    person.drag_onto("a.Result", "sum");
    person.click("Input2");
    assert_eq!(person.sources("sum", "Input2"), ["a"]);

    person.drag_onto("b.Result", "sum.Input2");
    assert_eq!(person.sources("sum", "Input2"), ["b"]);

    person.drag_onto("sum.Input2", "a");
    assert_eq!(
        (person.sources("sum", "Input2"), person.sources("a", "Float")),
        (vec![], vec!["b"])
    );
    person.undo();
    assert_eq!(
        (person.sources("sum", "Input2"), person.sources("a", "Float")),
        (vec!["b"], vec![])
    );

    person.drag_by("sum.Input2", vec2(-40.0, 160.0));
    assert_eq!(person.graph().wires().count(), 0);
}

#[test]
fn a_wire_that_does_not_fit_or_closes_a_cycle_changes_nothing() {
    let mut person = numbers();
    person.add("CubeMesh", "cube", -300.0, 100.0);
    person.wire("a", "sum", "Input1");
    person.drag_onto("cube.Data", "sum.Input1");
    person.drag_onto("sum.Result", "a");
    assert_eq!(person.graph().wires().count(), 1);
    assert_eq!(person.sources("sum", "Input1"), ["a"]);
}

#[test]
fn a_wire_dropped_on_nothing_offers_operators_that_fit() {
    let mut person = Person::new();
    person.add("CubeMesh", "cube", -300.0, -100.0);
    person.drag_by("cube.Data", vec2(100.0, 0.0));
    person.send(Event::Text("draw".into()));
    assert!(!person.sees("DrawScene"));
    person.click("DrawMesh");
    assert_eq!(person.graph().wires().count(), 1);
    person.undo();
    assert_eq!(person.graph().children().len(), 1);
}

#[test]
fn copies_keep_their_wires_and_pass_through_the_clipboard() {
    let mut person = numbers();
    person.wire("a", "sum", "Input1");
    person.press(Modifiers::COMMAND, Key::A);
    person.send(Event::Cut);
    assert_eq!(person.graph().children().len(), 0);
    let [egui::OutputCommand::CopyText(text)] = &person.app.platform.take().commands[..] else {
        panic!("nothing was copied")
    };

    let mut other = Person::new();
    other.send(Event::Paste(text.clone()));
    assert_eq!(other.selection(), ["a", "b", "sum"]);
    assert_eq!(other.sources("sum", "Input1"), ["a"]);
    other.send(Event::Paste("a shopping list".into()));
    assert_eq!(other.widget("Failure").value.unwrap(), "The clipboard holds no operators.");
}

#[test]
fn a_selection_is_combined_entered_and_left() {
    let mut person = numbers();
    person.wire("a", "sum", "Input1");
    person.click("a");
    person.press(Modifiers::COMMAND, Key::G);
    person.enter("Inner");
    person.key(Key::I);
    assert_eq!(person.graph().signature.name, "Inner");
    assert!(person.sees("a") && !person.sees("sum"));
    person.click("Go to _agentTests");
    assert!(person.sees("Inner") && person.sees("sum"));
    person.click("All graphs");
    person.click("Open Inner");
    assert!(person.sees("a"));
}

#[test]
fn the_wheel_zooms_about_the_pointer() {
    let mut person = numbers();
    let before = person.rect("sum");
    person.send(Event::PointerMoved(before.center()));
    let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
    person.send(Event::MouseWheel {
        unit,
        delta: vec2(0.0, 3.0),
        phase,
        modifiers: Modifiers::NONE,
    });
    let after = person.rect("sum");
    assert!(after.width() > before.width() * 1.4 && after.center().distance(before.center()) < 0.1);
}

#[test]
fn the_graph_stays_in_frame_however_often_a_client_looks() {
    let mut person = Person::new();
    person.app.panels.canvas.follow();
    for row in 0..25 {
        person.add("Add", &format!("op{row}"), 0.0, row as f32 * 900.0);
    }
    let far = person.rect("op0").width();
    person.app.graph_view(&mut person.editor.engine).unwrap();
    person.call(tiller_protocol::Layout::default());
    assert!(person.rect("op0").width() > 2.0 * far);
    assert!(person.state().widgets.iter().all(|it| it.role != "operator" || it.visible));
}
