//! The dope sheet: a row for each time clip and each animated input.

use egui::{Align2, CursorIcon, FontId, Pos2, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};
use tiller_graph::{Child, TimeClip};
use tiller_protocol::SetTimeClip;

use super::axis::Axis;
use super::keys::{KeyRef, Keys};
use super::{FRAME_SECS, Track};
use crate::editor::Editor;
use crate::theme;
use crate::widgets::{Named, paint_line};

/// Draws a track's keys along a row, and adds where they are to `placed`.
pub fn keys(
    ui: &Ui,
    editor: &mut Editor,
    (axis, keys): (&Axis, &mut Keys),
    track: &Track,
    row: Rect,
    placed: &mut Vec<(KeyRef, Pos2)>,
) {
    let at = |bars| KeyRef { at: track.target(), component: None, bars };
    let center = |key| pos2(axis.x(editor.document.bars_to_secs(keys.bars(key))), row.center().y);
    let points: Vec<_> =
        track.animation.key_times().into_iter().map(|bars| (at(bars), center(at(bars)))).collect();
    if let Some((first, last)) = points.first().zip(points.last()) {
        let span = Rangef::new(row.x_range().clamp(first.1.x), row.x_range().clamp(last.1.x));
        ui.painter().hline(
            span,
            row.center().y,
            Stroke::new(3.0, theme::KEYFRAME.gamma_multiply(0.16)),
        );
    }
    for (index, (key, center)) in keys.spaced(&points, row) {
        keys.handle(
            ui,
            editor,
            axis,
            (key, &format!("{} key {}", track.name, index + 1)),
            center,
            theme::KEYFRAME,
        );
    }
    placed.extend(points);
}

/// A clip's bar. Its middle moves it and its ends trim it.
pub fn clip<'a>(
    ui: &Ui,
    editor: &mut Editor<'a>,
    axis: &Axis,
    (child, clip): (&'a Child, TimeClip),
    row: Rect,
) {
    let (document, label) = (editor.document, editor.label(child));
    let [left, right] = [clip.start, clip.end]
        .map(|bars| row.x_range().expand(20.0).clamp(axis.x(document.bars_to_secs(bars))));
    let bar = Rect::from_x_y_ranges(left..=right, row.y_range().shrink(2.0));
    let color = theme::type_color(tiller_graph::Type::Command);
    ui.painter().rect_filled(
        bar,
        theme::RADIUS,
        color.gamma_multiply(if editor.selection.contains(&child.id) { 0.5 } else { 0.28 }),
    );
    let text = pos2(left.max(row.left()) + 8.0, bar.center().y);
    paint_line(
        ui.painter(),
        text,
        Align2::LEFT_CENTER,
        label,
        FontId::proportional(11.0),
        theme::STRONG,
        right - text.x - 6.0,
    );

    let edge = |x: f32| Rect::from_center_size(pos2(x, bar.center().y), vec2(8.0, bar.height()));
    for (part, rect, [moves_start, moves_end]) in [
        ("clip", bar, [true; 2]),
        ("clip start", edge(left), [true, false]),
        ("clip end", edge(right), [false, true]),
    ] {
        let is_trim = moves_start != moves_end;
        let response = ui
            .interact(rect, ui.id().with((child.id, part)), Sense::DRAG)
            .named(&format!("{label} {part}"));
        let response = response.on_hover_cursor(if is_trim {
            CursorIcon::ResizeHorizontal
        } else {
            CursorIcon::Grab
        });
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(response.id, clip));
        }
        let Some((dragged, old)) =
            response.total_drag_delta().zip(ui.data(|data| data.get_temp::<TimeClip>(response.id)))
        else {
            continue;
        };
        let frame = document.secs_to_bars(FRAME_SECS);
        let (shift, slack) = (
            document.secs_to_bars(super::snap(axis.duration(dragged.x))),
            (old.end - old.start - frame).max(0.0),
        );
        let (start, end) = match (moves_start, moves_end) {
            (true, false) => (old.start + shift.min(slack), old.end),
            (false, true) => (old.start, old.end + shift.max(-slack)),
            _ => (old.start + shift, old.end + shift),
        };
        // Trimming keeps the speed and shows more or less of the source; moving takes the source along.
        let (source_start, source_end) = if is_trim {
            (old.source_time(start), old.source_time(end))
        } else {
            (old.source_start, old.source_end)
        };
        if (start, end) != (clip.start, clip.end) {
            editor.call(SetTimeClip {
                child_id: child.id.to_string(),
                start_in_bars: Some(start),
                end_in_bars: Some(end),
                source_start_in_bars: Some(source_start),
                source_end_in_bars: Some(source_end),
                ..SetTimeClip::default()
            });
        }
    }
}
