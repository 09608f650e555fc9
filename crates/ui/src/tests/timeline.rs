use tiller_protocol::{SetKeyframe, SetTimeClip};

use super::*;

/// `it.Float` rises from 0 to 1 in two seconds, and on to 4 in one more.
fn animated() -> Person {
    let mut person = Person::new();
    person.inspect("Value");
    for (secs, value) in [(0.0, 0.0), (2.0, 1.0), (3.0, 4.0)] {
        let (input_name, time_in_secs) = (Some("Float".into()), Some(secs));
        person.call(SetKeyframe {
            child_id: "it".into(),
            input_name,
            time_in_secs,
            value: value.into(),
            ..SetKeyframe::default()
        });
    }
    person
}

/// Seconds and values.
fn keys(person: &Person) -> Vec<(f64, f64)> {
    let curves = person.child("it").animations.values().flat_map(|animation| &animation.curves);
    curves.flat_map(|curve| curve.keys()).map(|key| (key.time * 2.0, key.value)).collect()
}

fn second(person: &mut Person) -> Vec2 {
    vec2(person.at("it.Float key 3").x - person.at("it.Float key 2").x, 0.0)
}

#[test]
fn the_diamond_sets_and_removes_a_key_at_the_playhead() {
    let mut person = Person::new();
    person.inspect("Value");
    person.click("Keyframe Float");
    person.click("Time");
    person.enter("1.5");
    person.click("Float");
    person.enter("7");
    assert_eq!(keys(&person), [(0.0, 0.0), (1.5, 7.0)]);
    person.click("Keyframe Float");
    assert_eq!(keys(&person), [(0.0, 0.0)]);
}

#[test]
fn the_ruler_scrubs_and_the_transport_plays_steps_and_loops() {
    let mut person = animated();
    let at = pos2(person.at("it.Float key 2").x, person.at("Ruler").y);
    person.drag(at - vec2(90.0, 0.0), at);
    assert_eq!(person.value("it", "Float"), Value::Float(1.0));
    person.click("Next keyframe");
    assert_eq!(person.widget("Time").value.unwrap(), "3");
    person.click("Loop");
    assert_eq!(person.engine().clock().loop_range, Some(0.0..1.5));
    let second = second(&mut person);
    person.drag_by("Loop start", second);
    assert_eq!(person.engine().clock().loop_range, Some(0.5..1.5));
    person.key(Key::Space);
    assert!(person.engine().clock().is_playing());
}

#[test]
fn a_key_dragged_past_another_leaves_it_alone() {
    let mut person = animated();
    let (from, second) = (person.at("it.Float key 2"), second(&mut person));
    person.stroke(PointerButton::Primary, &[from, from + second, from + second * 2.0]);
    assert_eq!(keys(&person), [(0.0, 0.0), (3.0, 4.0), (4.0, 1.0)]);
    person.undo();
    assert_eq!(keys(&person), [(0.0, 0.0), (2.0, 1.0), (3.0, 4.0)]);
}

#[test]
fn a_key_dragged_back_over_another_stays_in_the_hand() {
    let mut person = animated();
    let (from, second) = (person.at("it.Float key 3"), second(&mut person));
    person.stroke(PointerButton::Primary, &[from, from - second, from - second * 2.0]);
    assert_eq!(keys(&person), [(0.0, 0.0), (1.0, 4.0), (2.0, 1.0)]);
}

#[test]
fn delete_takes_selected_keys_before_it_takes_operators() {
    let mut person = animated();
    let (from, to) = (
        person.at("it.Float key 2") + vec2(-20.0, 40.0),
        person.at("it.Float key 3") + vec2(20.0, 0.0),
    );
    person.drag(from, to);
    person.key(Key::Delete);
    assert_eq!(keys(&person), [(0.0, 0.0)]);
    person.key(Key::Delete);
    assert_eq!(person.graph().children().len(), 0);
}

#[test]
fn on_curves_keys_move_in_value_and_have_tangents() {
    let mut person = animated();
    person.click("Curves");
    let (from, top) = (person.at("it.Float key 2"), person.at("it.Float key 3").y);
    person.drag(from, pos2(from.x, top));
    assert_eq!(keys(&person), [(0.0, 0.0), (2.0, 4.0), (3.0, 4.0)]);

    let at = person.at("it.Float key 2");
    person.stroke(PointerButton::Secondary, &[at]);
    person.click("Ease");
    person.drag_by("it.Float key 2 out", vec2(0.0, 30.0));
    let curve = &person.child("it").animations.values().next().unwrap().curves[0];
    assert!(
        curve.sample(1.1) < 4.0 && curve.sample(0.95) > 4.0,
        "the curve now falls through the key"
    );
}

#[test]
fn a_clip_is_moved_and_trimmed() {
    let mut person = Person::new();
    person.inspect("TimeClip");
    person.call(SetTimeClip {
        child_id: "it".into(),
        start_in_bars: Some(0.0),
        end_in_bars: Some(1.0),
        ..SetTimeClip::default()
    });
    let bar = vec2(person.rect("it clip").width(), 0.0);
    person.drag_by("it clip", bar);
    person.drag_by("it clip start", bar / 2.0);
    let clip = person.child("it").clip.unwrap();
    assert_eq!([clip.start, clip.end, clip.source_start, clip.source_end], [1.5, 2.0, 0.5, 1.0]);
}

#[test]
fn deleting_the_keys_of_every_component_ends_the_animation() {
    let mut person = Person::new();
    person.inspect("AddVec3");
    person.click("Keyframe Input1");
    person.click("Curves");
    let lanes = person.rect("Lanes");
    person.drag(lanes.max - vec2(3.0, 3.0), lanes.min);
    person.key(Key::Delete);
    assert!(person.child("it").animations.is_empty());
}
