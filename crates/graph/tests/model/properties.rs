//! What holds after any sequence of edits.

use fastrand::Rng;
use tiller_graph::*;

use crate::support::{catalog, operator, random_edit, random_step};

pub fn empty() -> Document {
    Document::new(Signature::new(SymbolId::named("root"), "Root"))
}

#[test]
fn undo_and_redo_retrace_every_state() {
    for seed in 0..30 {
        let (mut document, catalog, mut rng) = (empty(), catalog(), Rng::with_seed(seed));
        let (mut history, mut states) = (History::default(), vec![empty()]);
        for _ in 0..80 {
            history.push(random_step(&mut document, &catalog, &mut rng));
            document.take_touched();
            states.push(document.clone());
        }
        for state in states.iter().rev().skip(1) {
            history.undo(&mut document).unwrap();
            assert_eq!(document, *state, "seed {seed}");
        }
        assert!(!history.can_undo());
        for state in &states[1..] {
            history.redo(&mut document).unwrap();
            assert_eq!(document, *state, "seed {seed}");
        }
    }
}

#[test]
fn a_dropped_transaction_changes_nothing() {
    let (mut document, catalog, mut rng) = (empty(), catalog(), Rng::with_seed(1));
    for _ in 0..200 {
        random_step(&mut document, &catalog, &mut rng);
        let before = document.clone();
        let mut tx = Transaction::new(&mut document, &catalog);
        let _ = (0..4).try_for_each(|_| random_edit(&mut tx, &mut rng));
        drop(tx);
        assert_eq!(document, before);
    }
}

#[test]
fn edits_replay_from_their_json() {
    for seed in 0..10 {
        let (mut document, mut replica, catalog, mut rng) =
            (empty(), empty(), catalog(), Rng::with_seed(seed));
        for _ in 0..150 {
            let json =
                serde_json::to_string(random_step(&mut document, &catalog, &mut rng).edits())
                    .unwrap();
            replica.apply_all(serde_json::from_str::<Vec<Edit>>(&json).unwrap()).unwrap();
        }
        assert_eq!(replica, document, "seed {seed}");
    }
}

fn edited(seed: u64) -> Document {
    let (mut document, catalog, mut rng) = (empty(), catalog(), Rng::with_seed(seed));
    (0..200).for_each(|_| drop(random_step(&mut document, &catalog, &mut rng)));
    document
}

#[test]
fn nothing_feeds_or_contains_itself() {
    for document in (0..20).map(edited) {
        for graph in document.symbols() {
            assert!(graph.uses().all(|(used, _)| !document.contains(used, graph.id())));
            for Wire { source, target } in
                graph.wires().filter(|wire| wire.source.child != ChildId::PARENT)
            {
                assert!(!graph.upstream(&[source.child]).contains(&target.child));
            }
        }
    }
}

#[test]
fn the_cycle_check_agrees_with_a_full_search() {
    for document in (0..10).map(edited) {
        let graph = document.root_symbol();
        for source in graph.children() {
            let upstream = graph.upstream(&[source.id]);
            assert!(
                graph.children().all(|target| graph.would_cycle(source.id, target.id)
                    == upstream.contains(&target.id))
            );
        }
    }
}

#[test]
fn the_cycle_check_stays_right_while_a_dense_graph_is_rewired() {
    let mut random = fastrand::Rng::with_seed(9042);
    let mut document = edited(0);
    let (root, slot) = (document.root(), SlotId::named("any"));
    let ids: Vec<_> = (0..40).map(|_| ChildId::random()).collect();
    for id in &ids {
        let child = Child::new(*id, SymbolId::named("Any"));
        document.apply(Edit::AddChild(root, Box::new(child))).unwrap();
    }
    for _ in 0..20_000 {
        let [from, to] = [(); 2].map(|()| ids[random.usize(..ids.len())]);
        let (source, target) = (Source { child: from, slot }, Target { child: to, slot });
        if document.root_symbol().sources(to, slot).len() > random.usize(..4) {
            document.apply(Edit::Disconnect(root, target, 0)).unwrap();
        }
        let change = match random.u8(..3) {
            0 => Change::Name(Some(random.alphabetic().into())),
            1 => Change::Position(glam::Vec2::splat(random.f32())),
            _ => Change::Disabled(random.bool()),
        };
        document.apply(Edit::Change(root, ids[random.usize(..ids.len())], change)).unwrap();
        let closes_loop = document.root_symbol().upstream(&[from]).contains(&to);
        let outcome = document.apply(Edit::Connect(root, Wire { source, target }, 0));
        assert_eq!(outcome.is_err(), closes_loop);
    }
}

#[test]
fn layout_and_free_placement_never_overlap() {
    for mut document in (0..20).map(edited) {
        let (root, catalog) = (document.root(), catalog());
        let ids: Vec<ChildId> = document.root_symbol().children().map(|child| child.id).collect();
        let mut tx = Transaction::new(&mut document, &catalog);
        tx.layout(root, None).unwrap();
        assert_eq!(tx.layout(root, None), Ok(0), "a tidy graph stays as it is");
        let graph = tx.document().root_symbol();
        let x = |id| graph.child(id).map(|child| child.position.x);
        assert!(
            graph
                .wires()
                .filter_map(|it| x(it.source.child).zip(x(it.target.child)))
                .all(|(from, to)| from < to)
        );

        tx.layout(root, Some(&ids[..ids.len() / 2])).unwrap();
        tx.duplicate(root, &ids, None).unwrap();
        tx.add(root, operator("Add"), None).unwrap();
        let graph = tx.document().root_symbol();
        let boxes: Vec<_> =
            graph.children().map(|it| (it.position, it.position + graph.size_of(it.id))).collect();
        for (index, a) in boxes.iter().enumerate() {
            assert!(!boxes[..index].iter().any(|b| a.0.cmplt(b.1).all() && b.0.cmplt(a.1).all()));
        }
    }
}
