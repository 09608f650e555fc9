//! Tidy positions: data flows from left to right, in columns.

use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::canvas::{OPERATOR_WIDTH, THUMBNAIL_HEIGHT};
use crate::{Catalog, Child, ChildId, Document, Signature, Symbol, Type};

const COLUMN_PITCH: f32 = OPERATOR_WIDTH + 60.0;
const ROW_GAP: f32 = 25.0;

/// New positions for these children, in the corner where they stand, or below the graph if others are in the way.
pub(crate) fn arrange(
    document: &Document,
    catalog: &dyn Catalog,
    graph: &Symbol,
    children: &[&Child],
) -> Vec<(ChildId, Vec2)> {
    let mut columns = columns(graph, children);
    let last_column = columns.values().copied().max().unwrap_or(0);
    let mut next_free = vec![0.0f32; last_column + 1];
    let mut placed = Vec::with_capacity(children.len());
    let mut size = Vec2::ZERO;
    let ends: Vec<ChildId> =
        children.iter().map(|child| child.id).filter(|id| columns.get(id) == Some(&0)).collect();
    for end in ends {
        let mut pending = vec![(end, size.y)];
        while let Some((id, level)) = pending.pop() {
            let Some(column) = columns.remove(&id) else { continue };
            let signature = graph
                .child(id)
                .and_then(|child| document.signature_or_placeholder(catalog, child.symbol));
            let has_thumbnail = signature
                .and_then(|it| it.outputs.first())
                .is_some_and(|it| it.ty == Type::Texture);
            let headroom =
                if has_thumbnail && next_free[column] > 0.0 { THUMBNAIL_HEIGHT } else { 0.0 };
            let y = level.max(next_free[column] + headroom);
            let position = Vec2::new((last_column - column) as f32 * COLUMN_PITCH, y);
            let far_corner = position + graph.size_of(id) + Vec2::Y * ROW_GAP;
            next_free[column] = far_corner.y;
            size = size.max(far_corner);
            placed.push((id, position));
            pending.extend(
                feeders_by_slot(graph, id, signature).into_iter().rev().map(|id| (id, position.y)),
            );
        }
    }
    let corner = free_corner(graph, children, size);
    placed.into_iter().map(|(id, position)| (id, corner + position)).collect()
}

/// Each child's column, counted from the right: its longest path to a child that feeds none of the others.
fn columns(graph: &Symbol, children: &[&Child]) -> FxHashMap<ChildId, usize> {
    let mut columns: FxHashMap<ChildId, usize> =
        children.iter().map(|child| (child.id, 0)).collect();
    let mut waiting = columns.clone();
    for feeder in children.iter().flat_map(|child| graph.feeders(child.id)) {
        waiting.entry(feeder).and_modify(|wires| *wires += 1);
    }
    let mut ready: Vec<(ChildId, usize)> =
        waiting.iter().filter(|it| *it.1 == 0).map(|it| (*it.0, 0)).collect();
    while let Some((id, column)) = ready.pop() {
        for feeder in graph.feeders(id) {
            let (Some(wires), Some(furthest)) =
                (waiting.get_mut(&feeder), columns.get_mut(&feeder))
            else {
                continue;
            };
            *furthest = (*furthest).max(column + 1);
            *wires -= 1;
            if *wires == 0 {
                ready.push((feeder, *furthest));
            }
        }
    }
    columns
}

/// What feeds a child, from its top input to its bottom one, so that wires do not cross.
fn feeders_by_slot(graph: &Symbol, id: ChildId, signature: Option<&Signature>) -> Vec<ChildId> {
    let mut wires: Vec<_> = graph.wires_into(id).collect();
    wires.sort_by_key(|wire| {
        signature?.inputs.iter().position(|input| input.id == wire.target.slot)
    });
    wires.into_iter().map(|wire| wire.source.child).collect()
}

fn free_corner(graph: &Symbol, children: &[&Child], size: Vec2) -> Vec2 {
    let corner = top_left(children.iter().copied()).round();
    let moved: rustc_hash::FxHashSet<ChildId> = children.iter().map(|child| child.id).collect();
    let in_the_way = |other: &Child| {
        other.position.cmplt(corner + size).all()
            && corner.cmplt(other.position + graph.size_of(other.id)).all()
    };
    let blocked = graph.children().any(|other| !moved.contains(&other.id) && in_the_way(other));
    if blocked { graph.free_position() } else { corner }
}

/// The top left corner of the box around some children.
pub(crate) fn top_left<'a>(children: impl IntoIterator<Item = &'a Child>) -> Vec2 {
    children.into_iter().map(|child| child.position).reduce(Vec2::min).unwrap_or_default()
}
