use super::*;

#[test]
fn a_number_is_typed_dragged_as_one_step_and_reset() {
    let mut person = Person::new();
    person.inspect("Value");
    person.click("Float");
    person.enter("2.5");
    assert_eq!(person.value("it", "Float"), Value::Float(2.5));

    person.drag_by("Float", vec2(100.0, 0.0));
    assert!(matches!(person.value("it", "Float"), Value::Float(value) if value > 3.0));
    person.undo();
    assert_eq!(person.value("it", "Float"), Value::Float(2.5));

    person.click("Reset Float");
    assert!(person.child("it").values.is_empty());
}

#[test]
fn vectors_colours_enums_and_switches_each_have_their_control() {
    let mut person = Person::new();
    person.inspect("AddVec3");
    person.click("Input1.Y");
    person.enter("-4");
    assert_eq!(person.value("it", "Input1"), Value::Vector3(glam::vec3(0.0, -4.0, 0.0)));

    let mut person = Person::new();
    person.inspect("DrawMesh");
    person.click("Culling");
    person.click("Front");
    assert_eq!(person.widget("Culling").value.unwrap(), "Front");
    person.click("EnableZTest");
    assert_eq!(person.value("it", "EnableZTest"), Value::Bool(false));
    person.click("Color");
    person.click("Color hex");
    person.press(Modifiers::COMMAND, Key::A);
    person.enter("ff000033");
    assert_eq!(person.value("it", "Color"), Value::Vector4(glam::vec4(1.0, 0.0, 0.0, 0.2)));
}

#[test]
fn a_gradient_gains_a_stop_where_it_is_pressed() {
    let mut person = Person::new();
    person.inspect("LinearGradient");
    let steps = |person: &Person| match person.value("it", "Gradient") {
        Value::Gradient(gradient) => {
            gradient.steps().iter().map(|step| (step.position * 10.0).round()).collect::<Vec<_>>()
        }
        other => panic!("{other:?}"),
    };
    let bar = person.rect("Gradient");
    person.drag(bar.center(), bar.lerp_inside([0.8, 0.5]));
    assert_eq!(steps(&person), [0.0, 8.0, 10.0]);
    person.undo();
    assert_eq!(steps(&person), [0.0, 10.0]);
}

#[test]
fn typing_is_not_taken_for_shortcuts_and_survives_a_click_elsewhere() {
    let mut person = Person::new();
    person.add("Value", "other", -300.0, 0.0);
    person.inspect("String");
    person.click("InputString");
    person.press(Modifiers::COMMAND, Key::A);
    person.key(Key::Backspace);
    person.send(Event::Text("你好 world".into()));
    person.click("other");
    assert_eq!(person.value("it", "InputString"), Value::String("你好 world".into()));
    assert_eq!(person.selection(), ["other"]);
}

#[test]
fn a_wired_input_leads_to_its_source_and_can_be_disconnected() {
    let mut person = Person::new();
    person.add("Value", "feed", -300.0, 0.0);
    person.inspect("Add");
    person.wire("feed", "it", "Input1");
    person.click("Input1 source");
    assert_eq!(person.selection(), ["feed"]);
    person.click("it");
    person.click("Disconnect feed from Input1");
    assert!(person.sources("it", "Input1").is_empty());
}

#[test]
fn f2_renames() {
    let mut person = Person::new();
    person.inspect("Value");
    person.key(Key::F2);
    person.press(Modifiers::COMMAND, Key::A);
    person.enter("speed");
    assert_eq!(person.selection(), ["speed"]);
}

#[test]
fn showing_any_operator_changes_nothing() {
    let mut person = Person::new();
    let names: Vec<String> =
        person.engine().library().signatures().map(|signature| signature.name.clone()).collect();
    for name in names {
        person.inspect(&name);
        let version = person.engine().counters().structure_version;
        person.state();
        assert_eq!(person.engine().counters().structure_version, version, "{name}");
        person.key(Key::Delete);
    }
}

#[test]
fn a_number_changes_only_by_what_is_typed_and_confirmed() {
    let mut person = Person::new();
    person.inspect("Value");
    person.click("Float");
    person.enter("1.23456");
    person.click("Float");
    person.key(Key::Enter);
    assert_eq!(person.value("it", "Float"), Value::Float(1.23456), "it shows as 1.235");

    person.click("Float");
    person.enter("1.235");
    assert_eq!(person.value("it", "Float"), Value::Float(1.235));

    person.click("Float");
    person.send(Event::Text("8".into()));
    person.click("Lanes");
    assert_eq!(person.value("it", "Float"), Value::Float(8.0));
}

#[test]
fn escape_drops_a_typed_number_and_saving_keeps_it() {
    let mut person = Person::new();
    person.inspect("Value");
    person.click("Float");
    person.send(Event::Text("7".into()));
    person.key(Key::Escape);
    assert_eq!(person.value("it", "Float"), Value::Float(0.0));
    assert!(!person.sees("Failure"));

    person.click("Float");
    person.send(Event::Text("7".into()));
    person.press(Modifiers::COMMAND, Key::S);
    assert_eq!(person.value("it", "Float"), Value::Float(7.0));
    assert!(!person.sees("Unsaved"));
}

#[test]
fn typed_text_survives_a_visit_to_another_window() {
    let mut person = Person::new();
    person.inspect("String");
    person.click("InputString");
    person.press(Modifiers::COMMAND, Key::A);
    person.send(Event::Text("half".into()));
    person.input_with(|input| input.focused = false);
    person.send(Event::Text(" done".into()));
    person.click("Lanes");
    assert_eq!(person.value("it", "InputString"), Value::String("half done".into()));
}

#[test]
fn a_colour_or_number_that_cannot_be_read_is_refused_with_a_message() {
    let mut person = Person::new();
    person.inspect("DrawMesh");
    person.click("Color");
    for (field, expected) in [("Color hex", "#RRGGBB"), ("Color.X", "a number")] {
        person.click(field);
        person.press(Modifiers::COMMAND, Key::A);
        person.enter("ff00zz");
        let message = person.widget("Failure").value.unwrap();
        assert!(message.contains(expected) && message.contains("ff00zz"), "{message}");
        assert!(person.child("it").values.is_empty());
    }
}
