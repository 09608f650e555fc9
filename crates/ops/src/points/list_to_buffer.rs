use std::sync::Arc;

use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::Points;

use super::PointList;

/// Joins lists of points, such as those of Point, into points that can be drawn.
#[derive(Operator)]
#[output(OutBuffer, "All their points.")]
#[output(Length, "How many there are.")]
pub struct ListToBuffer {
    /// The lists, in order.
    lists: Vec<Arc<PointList>>,
}

impl Eval for ListToBuffer {
    type Output = (Points, i32);

    fn eval(self, cx: &mut Cx) -> Result<(Points, i32)> {
        let all: Vec<_> = self.lists.iter().flat_map(|list| &list.0).copied().collect();
        let points = Points::with_data(cx.gpu()?, &all)?;
        Ok((points, all.len() as i32))
    }
}
