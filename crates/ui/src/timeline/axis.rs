//! The span of time on show, and the ruler along it.

use egui::{Align2, CursorIcon, FontId, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::{FRAME_SECS, loop_secs, seek, set_loop, snap};
use crate::editor::Editor;
use crate::theme;
use crate::widgets::{Named, number};

const LOOP_BAR: f32 = 7.0;
/// Labelled ticks are at least this far apart.
const TICK_ROOM: f64 = 64.0;

/// Maps seconds to the screen.
#[derive(Clone, Copy)]
pub struct Axis {
    start: f64,
    length: f64,
    pub screen: Rangef,
}

impl Default for Axis {
    fn default() -> Self {
        Self { start: -0.25, length: 8.5, screen: Rangef::new(0.0, 1.0) }
    }
}

impl Axis {
    pub fn x(&self, secs: f64) -> f32 {
        self.screen.min + ((secs - self.start) / self.length) as f32 * self.screen.span()
    }

    pub fn secs(&self, x: f32) -> f64 {
        self.start + self.duration(x - self.screen.min)
    }

    pub fn duration(&self, width: f32) -> f64 {
        f64::from(width / self.screen.span().max(1.0)) * self.length
    }

    pub fn pan(&mut self, by: f32) {
        self.start -= self.duration(by);
    }

    pub fn zoom(&mut self, factor: f32, anchor: f32) {
        let held = self.secs(anchor);
        self.length = (self.length / f64::from(factor)).clamp(10.0 * FRAME_SECS, 36_000.0);
        self.start += held - self.secs(anchor);
    }

    pub fn fitting([start, end]: [f64; 2]) -> Self {
        let length = (end - start).max(1.0);
        Self { start: start - length * 0.05, length: length * 1.1, ..Self::default() }
    }

    /// Turns the page when the playhead has left it.
    pub fn keep_in_view(&mut self, secs: f64) {
        if !(self.start..=self.start + self.length).contains(&secs) {
            self.start = secs - self.length * 0.03;
        }
    }

    /// Draws the ticks and the loop, and scrubs while the ruler is pressed. `lanes` gets the grid.
    pub fn ruler(&self, ui: &Ui, editor: &mut Editor, ruler: Rect, lanes: Rect) {
        let painter = ui.painter_at(ruler.union(lanes));
        let least = self.duration(TICK_ROOM as f32);
        let decade = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|factor| factor * decade)
            .into_iter()
            .find(|step| *step >= least)
            .unwrap_or(decade * 10.0);
        let first = (self.start / step).floor();
        for secs in
            (0..=(self.length / step) as usize + 1).map(|index| (first + index as f64) * step)
        {
            let x = self.x(secs).round() + 0.5;
            painter.vline(
                x,
                ruler.top() + LOOP_BAR + 2.0..=ruler.bottom(),
                Stroke::new(1.0, theme::FAINT.gamma_multiply(0.7)),
            );
            painter.vline(x, lanes.y_range(), Stroke::new(1.0, theme::PANEL));
            let label = format!("{} s", number::format((secs * 1e3).round() / 1e3));
            painter.text(
                pos2(x + 5.0, ruler.bottom() - 2.0),
                Align2::LEFT_BOTTOM,
                label,
                FontId::proportional(10.5),
                theme::WEAK,
            );
        }

        let response = ui.interact(ruler, ui.id().with("ruler"), Sense::DRAG).named("Ruler");
        if let Some(pointer) = response.interact_pointer_pos() {
            let secs = snap(self.secs(self.screen.clamp(pointer.x)));
            if (secs - editor.document.bars_to_secs(editor.bars)).abs() > 1e-6 {
                seek(editor, secs);
            }
        }
        if let Some(ends) = loop_secs(editor) {
            let span = Rangef::new(self.x(ends[0]), self.x(ends[1]));
            painter.rect_filled(
                Rect::from_x_y_ranges(span, lanes.y_range()),
                0,
                theme::ACCENT.gamma_multiply(0.035),
            );
            let bar = Rect::from_x_y_ranges(span, ruler.top() + 1.0..=ruler.top() + LOOP_BAR);
            painter.rect_filled(bar, 3, theme::ACCENT_FILL);
            self.loop_handles(ui, editor, bar, ends);
        }
    }

    fn loop_handles(&self, ui: &Ui, editor: &mut Editor, bar: Rect, [start, end]: [f64; 2]) {
        for (name, center, is_start) in
            [("Loop start", bar.left_center(), true), ("Loop end", bar.right_center(), false)]
        {
            if !self.screen.contains(center.x) {
                continue;
            }
            let handle = ui.interact(
                Rect::from_center_size(center, vec2(12.0, 10.0)),
                ui.id().with(name),
                Sense::DRAG,
            );
            let handle = handle.named(name).on_hover_cursor(CursorIcon::ResizeHorizontal);
            ui.painter().rect_filled(
                Rect::from_center_size(center, vec2(5.0, bar.height() + 2.0)),
                2,
                theme::ACCENT,
            );
            if let Some(secs) =
                handle.interact_pointer_pos().map(|pointer| snap(self.secs(pointer.x)))
            {
                set_loop(
                    editor,
                    Some(if is_start {
                        [secs.min(end - FRAME_SECS), end]
                    } else {
                        [start, secs.max(start + FRAME_SECS)]
                    }),
                );
            }
        }
    }

    pub fn playhead(&self, ui: &Ui, secs: f64, ruler: Rect, lanes: Rect) {
        let painter = ui.painter_at(ruler.union(lanes));
        let tip = pos2(self.x(secs), ruler.bottom());
        let head = [
            vec2(0.0, 0.0),
            vec2(-5.0, -5.0),
            vec2(-5.0, -11.0),
            vec2(5.0, -11.0),
            vec2(5.0, -5.0),
        ];
        painter.add(Shape::convex_polygon(
            head.map(|corner| tip + corner).into(),
            theme::ACCENT,
            Stroke::NONE,
        ));
        painter.vline(tip.x, tip.y - 2.0..=lanes.bottom(), Stroke::new(1.5, theme::ACCENT));
    }
}
