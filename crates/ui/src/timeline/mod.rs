//! The timeline panel: transport, ruler, and the keys of the selection, or of the whole graph.

mod axis;
mod curves;
mod keys;
mod playhead;
mod sheet;
mod tracks;

use egui::{
    Align2, FontId, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui, UiBuilder, pos2, vec2,
};
use egui_phosphor::regular as icons;
use tiller_eval::FRAME_RATE;
use tiller_graph::{Child, SymbolId};
use tiller_protocol::SetBpm;

use crate::commands::Command;
use crate::editor::{Editor, select};
use crate::theme;
use crate::widgets::number::{self, Hints};
use crate::widgets::{self, Named, paint_line};
use axis::Axis;
use keys::{KeyRef, Keys};
use playhead::set_loop;
pub use playhead::{FRAME_SECS, loop_secs, seek, seek_key, snap};
use tracks::{Track, extent, subjects, tracks};

const RULER: f32 = 24.0;
const NAMES: f32 = 176.0;
/// The loop that is offered when there are no keys to go by.
const DEFAULT_LOOP_SECS: [f64; 2] = [0.0, 4.0];

#[derive(Default)]
pub struct Timeline {
    axis: Axis,
    keys: Keys,
    shows_curves: bool,
    scroll: f32,
    box_from: Option<Pos2>,
    last_loop: Option<[f64; 2]>,
    last_bars: f64,
    last_graph: Option<SymbolId>,
    /// Where it was in the last pass, if it was showing.
    pub rect: Option<Rect>,
}

impl Timeline {
    pub fn has_selection(&self) -> bool {
        self.rect.is_some() && !self.keys.selected.is_empty()
    }

    pub fn delete_selection(&mut self, editor: &mut Editor) {
        self.keys.delete(editor);
    }

    pub fn is_under(&self, pointer: Option<Pos2>) -> bool {
        self.rect.zip(pointer).is_some_and(|(rect, pointer)| rect.contains(pointer))
    }

    pub fn frame(&mut self, editor: &Editor) {
        self.axis = extent(editor).map_or_else(Axis::default, Axis::fitting);
    }

    pub fn toggle_loop(&mut self, editor: &mut Editor) {
        let current = loop_secs(editor);
        let next = current
            .is_none()
            .then(|| self.last_loop.or_else(|| extent(editor)).unwrap_or(DEFAULT_LOOP_SECS));
        self.last_loop = current;
        set_loop(editor, next);
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.rect = Some(ui.max_rect());
        widgets::toolbar(ui, |ui| self.transport(ui, editor));
        let area = ui.available_rect_before_wrap();
        let (names, time) =
            area.split_left_right_at_x(area.left() + NAMES.min(area.width() * 0.3).round());
        let (ruler, lanes) = time.split_top_bottom_at_y(time.top() + RULER);
        let secs = editor.document.bars_to_secs(editor.bars);
        if self.last_graph.replace(editor.graph.id()) != Some(editor.graph.id()) {
            self.frame(editor);
        }
        self.axis.screen = lanes.x_range();
        if std::mem::replace(&mut self.last_bars, editor.bars) != editor.bars
            && !ui.input(|input| input.pointer.any_down())
        {
            self.axis.keep_in_view(secs);
        }

        let ground =
            ui.interact(lanes, ui.id().with("lanes"), Sense::CLICK | Sense::DRAG).named("Lanes");
        self.move_view(ui, &ground, names, time);
        ui.painter().rect_filled(lanes, 0, theme::WELL);
        self.axis.ruler(ui, editor, ruler, lanes);
        let placed = self.rows(ui, editor, names.with_min_y(lanes.top()), lanes);
        self.select_keys(ui, &ground, &placed);
        self.axis.playhead(ui, secs, ruler, lanes);
    }

    fn transport(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let playing = editor.engine.clock().is_playing();
        let looping = loop_secs(editor).is_some();
        Command::Rewind.button(ui, editor, icons::SKIP_BACK, None);
        Command::PreviousKey.button(ui, editor, icons::CARET_LEFT, None);
        Command::Play.button(
            ui,
            editor,
            if playing { icons::PAUSE } else { icons::PLAY },
            Some(playing),
        );
        Command::NextKey.button(ui, editor, icons::CARET_RIGHT, None);
        Command::Loop.button(ui, editor, icons::REPEAT, Some(looping));
        ui.add_space(8.0);
        let mut secs = editor.document.bars_to_secs(editor.bars);
        ui.label(egui::RichText::new("Time").weak());
        if number::field(ui, "Time", &mut secs, Hints::default(), 64.0).changed() {
            seek(editor, secs);
        }
        ui.label(
            egui::RichText::new(format!("frame {}", (secs * FRAME_RATE).round() + 0.0))
                .color(theme::FAINT),
        );
        widgets::from_right(ui, |ui| {
            for (name, curves) in [("Curves", true), ("Keys", false)] {
                if ui.selectable_value(&mut self.shows_curves, curves, name).changed() {
                    self.keys.selected.clear();
                }
            }
            ui.add_space(8.0);
            let mut bpm = editor.document.bpm();
            if number::field(ui, "BPM", &mut bpm, Hints::default(), 52.0).changed() {
                editor.call(SetBpm { bpm });
            }
            ui.label(egui::RichText::new("BPM").weak());
        });
    }

    fn move_view(&mut self, ui: &Ui, ground: &Response, names: Rect, time: Rect) {
        let wheel = widgets::wheel(ui);
        if let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(time)) {
            self.axis.zoom(wheel.zoom, pointer.x);
            self.axis.pan(wheel.pan.x);
            self.scroll -= wheel.pan.y;
        } else if ui.rect_contains_pointer(names) {
            self.scroll -= wheel.steps() * theme::ROW;
        }
        if !ground.dragged_by(PointerButton::Primary) {
            self.axis.pan(ground.drag_delta().x);
            self.scroll -= ground.drag_delta().y;
        }
    }

    /// Returns where the keys are.
    fn rows(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        names: Rect,
        lanes: Rect,
    ) -> Vec<(KeyRef, Pos2)> {
        let tracks = tracks(editor);
        let clips = subjects(editor).into_iter().filter(|_| !self.shows_curves);
        let clips: Vec<_> = clips.filter_map(|child| Some((child, child.clip?))).collect();
        self.keys.prune(ui, editor, &tracks);
        let height = (clips.len() + tracks.len()) as f32 * theme::ROW;
        self.scroll = self.scroll.min(height - lanes.height()).max(0.0);
        let [names, inside] = [names, lanes].map(|rect| {
            let mut part = ui.new_child(UiBuilder::new().max_rect(rect));
            part.shrink_clip_rect(rect);
            part
        });
        if height == 0.0 {
            let hint = "Click the diamond beside an input to animate it";
            paint_line(
                inside.painter(),
                lanes.center(),
                Align2::CENTER_CENTER,
                hint,
                FontId::proportional(12.5),
                theme::FAINT,
                lanes.width(),
            );
        } else if height > lanes.height() {
            let thumb = [self.scroll, self.scroll + lanes.height()]
                .map(|y| lanes.top() + y / height * lanes.height());
            names.painter().vline(
                lanes.left() - 3.0,
                thumb[0]..=thumb[1],
                Stroke::new(2.0, theme::FAINT),
            );
        }

        let mut placed = Vec::new();
        let top = lanes.top() - self.scroll;
        let row = |index: usize| {
            Rect::from_min_size(
                pos2(lanes.left(), top + index as f32 * theme::ROW),
                vec2(lanes.width(), theme::ROW),
            )
        };
        for (&clip, row) in
            clips.iter().zip((0..).map(row)).filter(|(_, row)| row.intersects(lanes))
        {
            row_name(&names, editor, row, clip.0, "Clip");
            sheet::clip(&inside, editor, &self.axis, clip, row);
        }
        for (track, row) in
            tracks.iter().zip((clips.len()..).map(row)).filter(|(_, row)| row.intersects(lanes))
        {
            row_name(&names, editor, row, track.child, &track.input.name);
            if !self.shows_curves {
                sheet::keys(&inside, editor, (&self.axis, &mut self.keys), track, row, &mut placed);
            }
        }
        if self.shows_curves {
            curves::show(&inside, editor, &self.axis, &mut self.keys, &tracks)
        } else {
            placed
        }
    }

    /// Box selection. A press on another panel drops the selection, so that Delete means operators again.
    fn select_keys(&mut self, ui: &Ui, ground: &Response, placed: &[(KeyRef, Pos2)]) {
        let (pressed, origin) =
            ui.input(|input| (input.pointer.any_pressed(), input.pointer.press_origin()));
        if ground.clicked() || pressed && !self.is_under(origin) && !ui.any_popup_open() {
            self.keys.selected.clear();
        }
        if ground.drag_started_by(PointerButton::Primary) {
            self.box_from = origin;
        }
        self.box_from = self.box_from.filter(|_| ground.dragged());
        if let Some((from, to)) = self.box_from.zip(ground.interact_pointer_pos()) {
            let area = Rect::from_two_pos(from, to);
            self.keys.selected = placed
                .iter()
                .filter(|(_, center)| area.expand(4.0).contains(*center))
                .map(|(key, _)| *key)
                .collect();
            widgets::selection_box(&ui.painter_at(ground.rect), area);
        }
    }
}

/// The operator and the input of a row. A click selects the operator.
fn row_name<'a>(ui: &Ui, editor: &mut Editor<'a>, row: Rect, child: &'a Child, what: &str) {
    let rect = Rect::from_x_y_ranges(ui.max_rect().x_range(), row.y_range());
    let label = editor.label(child);
    let response = ui
        .interact(rect, ui.id().with((child.id, what)), Sense::CLICK)
        .named(&format!("{label}.{what}"));
    crate::inspect::tag_child(&response, child.id);
    let write = |x: f32, text: &str, color, width: f32| {
        paint_line(
            ui.painter(),
            pos2(x, rect.center().y),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(12.0),
            color,
            width,
        )
    };
    let owner = write(rect.left() + 12.0, label, theme::WEAK, rect.width() * 0.5);
    write(
        owner.right() + 6.0,
        what,
        if response.hovered() { theme::STRONG } else { theme::TEXT },
        rect.right() - owner.right() - 12.0,
    );
    if response.clicked() {
        editor.call(select([child.id]));
    }
}
