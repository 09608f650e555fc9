use glam::{IVec2, Vec2};
use tiller_eval::{Choice, Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Rect, Setting, Viewport};

/// Draws into one cell of a grid over the picture.
#[derive(Operator)]
#[output(Output, "The command, in its cell.")]
#[output(Count, "The number of cells.")]
pub struct SliceViewPort {
    /// What to draw.
    sub_graph: Lazy<Command>,
    /// The cell, row by row from the top left. It wraps around.
    cell_index: i32,
    /// Columns and rows.
    #[input(default = IVec2::ONE)]
    cell_counts: IVec2,
    /// Scales the cell about its middle.
    #[input(default = Vec2::ONE)]
    stretch: Vec2,
    /// The cell shows the view at the cell's height, its own slice of the view, or all of the view scaled to fit.
    mode: Mode,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Mode {
    RepeatView,
    SliceView,
    FitProjection,
}

impl Eval for SliceViewPort {
    type Output = (Command, i32);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let counts = self.cell_counts.max(IVec2::ONE);
        let count = counts.x.saturating_mul(counts.y);
        let index = self.cell_index.rem_euclid(count);
        let middle =
            (IVec2::new(index % counts.x, index / counts.x).as_vec2() + 0.5) / counts.as_vec2();
        let size = self.stretch.abs() / counts.as_vec2();
        let sized = |size: Vec2| Rect { min: middle - size / 2.0, max: middle + size / 2.0 };
        let frame = match self.mode {
            Mode::RepeatView => sized(size),
            Mode::SliceView => Rect::UNIT,
            Mode::FitProjection => sized(Vec2::splat(size.min_element())),
        };
        Ok((
            cx.draw_with(
                &[Setting::Viewport(Viewport { frame, clip: sized(size) })],
                &[self.sub_graph],
            )?,
            count,
        ))
    }
}
