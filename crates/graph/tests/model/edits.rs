//! What single edits do, and what they refuse.

use glam::Vec2;
use tiller_graph::*;

use crate::properties::empty;
use crate::support::{catalog, operator};

fn edit(test: impl FnOnce(&mut Transaction, SymbolId)) {
    let mut document = empty();
    let root = document.root();
    test(&mut Transaction::new(&mut document, &catalog()), root);
}

fn add<const N: usize>(tx: &mut Transaction, names: [&str; N]) -> [ChildId; N] {
    names.map(|name| tx.add(tx.document().root(), operator(name), None).unwrap())
}

fn wire(tx: &mut Transaction, from: ChildId, to: ChildId) -> Result<(), GraphError> {
    let root = tx.document().root();
    tx.connect(
        root,
        tx.find_source(root, from, None)?,
        tx.find_target(root, to, None)?,
        WireIndex::Last,
    )
}

fn feeders(tx: &Transaction, child: ChildId) -> Vec<ChildId> {
    tx.document().root_symbol().wires_into(child).map(|wire| wire.source.child).collect()
}

#[test]
fn wires_are_checked_replaced_and_ordered() {
    edit(|tx, root| {
        let [a, b, c, sum, paint] = add(tx, ["Add", "Add", "Add", "Sum", "Paint"]);
        assert_eq!(
            wire(tx, paint, a).unwrap_err().to_string(),
            "Paint.Output gives Command, but Add.A takes Float"
        );
        [(a, c), (b, c), (c, sum), (a, sum)]
            .into_iter()
            .for_each(|(from, to)| wire(tx, from, to).unwrap());
        assert_eq!((feeders(tx, c), feeders(tx, sum)), (vec![b], vec![c, a]));
        assert!(matches!(wire(tx, sum, b), Err(GraphError::Cycle(_))));
        assert!(matches!(wire(tx, a, a), Err(GraphError::Cycle(_))));

        let (source, target) = (
            tx.find_source(root, b, None).unwrap(),
            tx.find_target(root, sum, Some("terms")).unwrap(),
        );
        assert!(matches!(
            tx.connect(root, source, target, WireIndex::At(3)),
            Err(GraphError::Invalid(_))
        ));
        tx.connect(root, source, target, WireIndex::At(1)).unwrap();
        assert_eq!(feeders(tx, sum), [c, b, a]);
        tx.dissolve(root, c).unwrap();
        assert_eq!(feeders(tx, sum), [b, b, a]);
    });
}

#[test]
fn a_loop_is_still_refused_after_a_move_or_a_rename() {
    edit(|tx, root| {
        let [a, b, c] = add(tx, ["Sum"; 3]);
        wire(tx, a, b).and_then(|()| wire(tx, b, c)).unwrap();
        tx.move_to(root, c, Vec2::ONE).unwrap();
        assert!(matches!(wire(tx, c, b), Err(GraphError::Cycle(_))));
        tx.rename(root, c, "last").unwrap();
        let refusal = wire(tx, c, b).unwrap_err().to_string();
        assert_eq!(refusal, "a wire from last to Sum would close a loop");
    });
}

#[test]
fn children_are_found_by_id_name_or_prefix() {
    edit(|tx, root| {
        let [a, b] = add(tx, ["Add", "Add"]);
        tx.rename(root, a, "Speed").unwrap();
        let find = |tx: &Transaction, text: &str| {
            tx.document().root_symbol().find_child(text).map(|child| child.id)
        };
        assert_eq!(find(tx, "speed"), Ok(a));
        assert_eq!(find(tx, &format!("{{{}}}", b.to_string().to_uppercase())), Ok(b));
        assert_eq!(find(tx, &b.to_string()[..8]), Ok(b));
        let (first, second, third, rest) = b.0.as_fields();
        let rest = rest.map(|byte| format!("{byte:#04x}")).join(",");
        let literals = format!("{{{first:#010x},{second:#06x},{third:#06x},{{{rest}}}}}");
        assert_eq!(find(tx, &literals), Ok(b));
        assert!(find(tx, "Sped").unwrap_err().to_string().ends_with("did you mean 'Speed'?"));

        let copies = tx.duplicate(root, &[a], None).unwrap();
        assert_eq!(find(tx, "Speed2"), Ok(copies[0]));
        tx.rename(root, b, "Speed").unwrap();
        assert!(matches!(find(tx, "Speed"), Err(GraphError::Ambiguous(_))));
    });
}

#[test]
fn combining_keeps_what_flows_where() {
    edit(|tx, root| {
        let [first, a, b, other, sum] = add(tx, ["Add", "Add", "Add", "Add", "Sum"]);
        let wires = [(first, a), (a, b), (b, sum), (other, sum), (a, sum)];
        wires.into_iter().for_each(|(from, to)| wire(tx, from, to).unwrap());
        let (inner, child) = tx.combine(root, &[a, b], "Pair").unwrap();
        assert_eq!(
            (feeders(tx, child), feeders(tx, sum)),
            (vec![first], vec![child, other, child])
        );

        let (outer, pair) = (tx.document().root_symbol(), tx.document().symbol(inner).unwrap());
        let behind = |wire: Wire| {
            pair.sources(ChildId::PARENT, wire.source.slot).first().map(|source| source.child)
        };
        assert_eq!(
            outer
                .wires_into(sum)
                .filter(|it| it.source.child == child)
                .flat_map(behind)
                .collect::<Vec<_>>(),
            [b, a]
        );
        assert!(matches!(tx.add(inner, root, None), Err(GraphError::Cycle(_))));
        assert!(matches!(tx.add(inner, inner, None), Err(GraphError::Cycle(_))));
        assert!(matches!(tx.combine(root, &[first, sum], "Around"), Err(GraphError::Cycle(_))));
    });
}

#[test]
fn thousands_of_namesakes_are_numbered_and_stay_on_the_canvas() {
    const COUNT: usize = 5000;
    edit(|tx, root| {
        let [sum] = add(tx, ["Sum"]);
        let terms = add(tx, ["Add"; COUNT]);
        for term in terms {
            tx.rename(root, term, "x").and_then(|()| wire(tx, term, sum)).unwrap();
        }
        tx.rename(root, sum, "X3").unwrap();
        let copies = tx.duplicate(root, &terms, None).unwrap();
        let name = |at: usize| tx.document().root_symbol().child(copies[at])?.name.clone();
        assert_eq!([0, 1, COUNT - 1].map(name), ["x2", "x4", "x5002"].map(|it| Some(it.into())));

        let far = Vec2::splat(canvas::MAX_COORDINATE);
        tx.move_to(root, sum, far).and_then(|()| tx.move_to(root, copies[0], -far)).unwrap();
        let (inner, _) = tx.combine(root, &[sum, copies[0]], "Wide").unwrap();
        let inner = tx.document().symbol(inner).unwrap();
        let inputs = &inner.signature.inputs;
        assert_eq!([0, 1, COUNT - 1].map(|at| &inputs[at].name), ["Terms", "Terms2", "Terms5000"]);
        assert_eq!(inner.child(sum).unwrap().position, far);
    });
}

#[test]
fn setting_an_animated_input_sets_a_key_and_the_last_key_leaves_its_value() {
    edit(|tx, root| {
        let [a] = add(tx, ["Add"]);
        let at = tx.find_target(root, a, None).unwrap();
        let value = |tx: &Transaction, bars| {
            tx.document()
                .root_symbol()
                .child(a)
                .unwrap()
                .value_at(tx.input(root, at).unwrap(), bars)
        };
        tx.set_keyframe(root, at, 0.0, &Value::Float(1.0), None).unwrap();
        tx.set_input(root, at, Value::Float(5.0), 2.0).unwrap();
        assert_eq!(value(tx, 0.5), Value::Float(2.0));
        assert!(
            tx.remove_keyframe(root, at, 1.9)
                .unwrap_err()
                .to_string()
                .ends_with("the nearest is at 2 bars")
        );
        tx.remove_keyframe(root, at, 0.0).unwrap();
        tx.remove_keyframe(root, at, 2.0).unwrap();
        assert_eq!(value(tx, 0.0), Value::Float(5.0));
        assert!(tx.document().root_symbol().child(a).unwrap().animations.is_empty());
    });
}

#[test]
fn a_drag_is_one_step_and_touches_nothing() {
    let (mut document, catalog, mut history) = (empty(), catalog(), History::default());
    let root = document.root();
    let mut tx = Transaction::new(&mut document, &catalog);
    let [child] = add(&mut tx, ["Add"]);
    history.push(tx.commit());
    assert_eq!(document.take_touched(), [Touched::Child { symbol: root, child }]);
    let before = document.clone();
    for x in 1..50 {
        let mut tx = Transaction::new(&mut document, &catalog);
        tx.move_to(root, child, Vec2::splat(x as f32)).unwrap();
        history.push_gesture(tx.commit(), 7);
    }
    let after = document.clone();
    assert_eq!(history.undo(&mut document).unwrap().len(), 1);
    assert_eq!(document, before);
    history.redo(&mut document).unwrap();
    assert_eq!(document, after);
    assert_eq!(document.take_touched(), []);
}

#[test]
fn history_forgets_the_oldest_steps() {
    let (mut document, mut history) = (empty(), History::default());
    (0..History::MAX_STEPS + 5).for_each(|_| history.push(Step::default()));
    let undone =
        std::iter::from_fn(|| history.can_undo().then(|| history.undo(&mut document))).count();
    assert_eq!(undone, History::MAX_STEPS);
}

#[test]
fn a_long_chain_builds_from_either_end_without_recursion() {
    edit(|tx, root| {
        let [mut head] = add(tx, ["Add"]);
        let mut tail = head;
        for _ in 0..5000 {
            let [before, after] = add(tx, ["Add", "Add"]);
            wire(tx, before, head).and_then(|()| wire(tx, tail, after)).unwrap();
            (head, tail) = (before, after);
        }
        assert!(tx.document().root_symbol().would_cycle(tail, head));
        assert_eq!(tx.layout(root, None), Ok(10_001));
    });
}

#[test]
fn the_history_forgets_large_values_before_they_fill_the_memory() {
    let (mut document, mut history, catalog) = (empty(), History::default(), catalog());
    let root = document.root();
    let mut tx = Transaction::new(&mut document, &catalog);
    let [paint] = add(&mut tx, ["Paint"]);
    let path = tx.find_target(root, paint, Some("Path")).unwrap();
    tx.commit();
    let texts =
        ["a", "b"].map(|letter| Value::String(letter.repeat(History::MAX_BYTES / 100).into()));
    for text in texts.iter().cycle().take(300) {
        let mut tx = Transaction::new(&mut document, &catalog);
        tx.set_input(root, path, text.clone(), 0.0).unwrap();
        history.push(tx.commit());
    }
    let steps = std::iter::repeat_with(|| history.undo(&mut document).unwrap());
    assert_eq!(steps.take_while(|edits| !edits.is_empty()).count(), 99);
}

#[test]
fn a_clipboard_is_checked_as_other_edits_are() {
    edit(|tx, root| {
        let [a, b, paint] = add(tx, ["Add", "Add", "Paint"]);
        wire(tx, a, b).unwrap();
        let copied = tx.document().root_symbol().copy(&[a, b, paint]).unwrap();
        let command = tx.find_source(root, paint, None).unwrap();
        let mut paste = |change: &dyn Fn(&mut Fragment)| {
            let mut fragment = copied.clone();
            change(&mut fragment);
            tx.paste(root, &fragment, None).err().map_or_default(|it| it.to_string())
        };
        assert_eq!(paste(&|_| {}), "");
        assert_eq!(paste(&|it| it.children[0].symbol = SymbolId::named("Missing")), "");
        assert!(paste(&|it| it.children[0].name = Some(" ".into())).contains("blank"));
        assert!(paste(&|it| it.children[0].name = Some(b.to_string())).contains("GUID"));
        assert!(paste(&|it| it.children[2].id = a).contains("repeated"));
        assert!(paste(&|it| it.wires[0].source = command).contains("gives Command"));
        assert!(paste(&|it| it.wires.push(it.wires[0])).contains("only one wire"));
        assert!(paste(&|it| it.wires[0].target.child = ChildId::PARENT).contains("not among"));
    });
}

#[test]
fn accents_match_in_either_encoding() {
    for (given, typed) in [("caf\u{e9}", "CAFE\u{301}"), ("cafe\u{301}", "CAF\u{c9}")] {
        edit(|tx, root| {
            let [child] = add(tx, ["Add"]);
            tx.rename(root, child, given).unwrap();
            let symbol = tx.add_symbol(given).unwrap();
            let slot = tx.add_input(root, InputDef::new(given, Type::Float)).unwrap();
            let graph = tx.document().root_symbol();
            assert_eq!(graph.find_child(typed).unwrap().id, child);
            assert_eq!(graph.signature.find_input(Some(typed)).unwrap().id, slot);
            assert_eq!(tx.document().find_symbol(tx.catalog(), typed).unwrap().id, symbol);
            assert!(tx.add_symbol(typed).is_err());
        });
    }
}
