//! The room that operators take on the canvas, where y grows downwards.

use std::collections::BTreeSet;

use glam::Vec2;

use crate::ChildId;

/// The width of every operator.
pub const OPERATOR_WIDTH: f32 = 140.0;
/// The height of an operator with at most one wired input.
pub const OPERATOR_HEIGHT: f32 = 35.0;
/// What each further wired input adds to the height.
pub const INPUT_ROW_HEIGHT: f32 = 20.0;
/// The room for the thumbnail above an operator whose first output is a texture.
pub const THUMBNAIL_HEIGHT: f32 = 80.0;
/// How far from the origin an operator may stand.
pub const MAX_COORDINATE: f32 = 1e9;

/// Puts rows 225 apart, as TiXL does, which leaves an operator room to grow as it is wired.
const FREE_GAP: f32 = 190.0;

/// The size of an operator with this many wired inputs. A multi-input counts once, however many wires it has.
pub fn operator_size(wired_inputs: usize) -> Vec2 {
    Vec2::new(
        OPERATOR_WIDTH,
        OPERATOR_HEIGHT + INPUT_ROW_HEIGHT * wired_inputs.saturating_sub(1) as f32,
    )
}

/// The left and bottom edges of a graph's operators, rounded outwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Extent {
    lefts: BTreeSet<(i32, ChildId)>,
    bottoms: BTreeSet<(i32, ChildId)>,
}

impl Extent {
    pub fn insert(&mut self, id: ChildId, position: Vec2, size: Vec2) {
        let (left, bottom) = edges(position, size);
        self.lefts.insert((left, id));
        self.bottoms.insert((bottom, id));
    }

    pub fn remove(&mut self, id: ChildId, position: Vec2, size: Vec2) {
        let (left, bottom) = edges(position, size);
        self.lefts.remove(&(left, id));
        self.bottoms.remove(&(bottom, id));
    }

    pub fn free_position(&self) -> Vec2 {
        let corner = self.lefts.first().zip(self.bottoms.last());
        corner.map_or(Vec2::ZERO, |(left, bottom)| {
            Vec2::new(left.0 as f32, bottom.0 as f32 + FREE_GAP)
        })
    }
}

fn edges(position: Vec2, size: Vec2) -> (i32, i32) {
    (position.x.floor() as i32, (position.y + size.y).ceil() as i32)
}
