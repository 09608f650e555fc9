//! The list that adds an operator by name.

use egui::{Align2, FontId, Key, Modifiers, Pos2, TextEdit, Ui, vec2};
use tiller_engine::Engine;
use tiller_graph::{ChildId, Signature, SymbolId};
use tiller_protocol::{AddOp, ListSymbols};

use super::wiring::LooseWire;
use crate::editor::{Editor, select};
use crate::theme;
use crate::widgets::{Named, list_row, paint_line, text};

const WIDTH: f32 = 300.0;
const ROW: f32 = 24.0;
const ROWS: usize = 9;

pub struct Search {
    /// Where the operator will stand.
    place: Pos2,
    on_screen: Pos2,
    /// The wire that it will be plugged into; only operators that fit it are offered.
    pub wire: Option<LooseWire>,
    query: String,
    answered: Option<String>,
    matches: Vec<SymbolId>,
    cursor: usize,
    first_row: usize,
}

impl Search {
    pub fn new(place: Pos2, on_screen: Pos2, wire: Option<LooseWire>) -> Self {
        Self {
            place,
            on_screen,
            wire,
            query: String::new(),
            answered: None,
            matches: Vec::new(),
            cursor: 0,
            first_row: 0,
        }
    }

    pub fn on_screen(&self) -> Pos2 {
        self.on_screen
    }

    /// Asks the engine when the query has changed, so that the ranking is the one that clients get.
    pub fn refresh(&mut self, engine: &mut Engine) {
        if self.answered.as_ref() != Some(&self.query) {
            let query = Some(self.query.clone()).filter(|query| !query.trim().is_empty());
            let list =
                engine.call(&ListSymbols { query, max_count: Some(10_000) }).unwrap_or_default();
            self.matches = list.symbols.iter().map(|symbol| SymbolId(symbol.symbol_id)).collect();
            (self.answered, self.cursor, self.first_row) = (Some(self.query.clone()), 0, 0);
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, editor: &mut Editor) -> bool {
        let signatures =
            self.matches.iter().filter(|id| !editor.document.contains(**id, editor.graph.id()));
        let fits = |signature: &&Signature| {
            self.wire.is_none_or(|wire| !wire.sockets_of(ChildId::PARENT, signature).is_empty())
        };
        let offered: Vec<_> = signatures
            .filter_map(|id| editor.document.signature(editor.catalog, *id))
            .filter(fits)
            .collect();
        super::floating(ui, "search", self.on_screen, |ui| {
            ui.set_width(WIDTH);
            let entered = self.navigate(ui, offered.len());
            let field = text::styled(TextEdit::singleline(&mut self.query), "Search operators")
                .desired_width(WIDTH);
            let field = ui.add(field).named("Search operators");
            if !field.has_focus() {
                field.request_focus();
            }
            if field.changed() {
                ui.request_repaint();
            }
            let clicked = self.list(ui, &offered);
            ui.separator();
            let about = offered.get(self.cursor).map_or("No operator matches.", |signature| {
                signature.description.lines().next().unwrap_or("")
            });
            ui.allocate_ui(vec2(WIDTH, 30.0), |ui| {
                ui.set_min_height(30.0);
                ui.label(egui::RichText::new(about).small().weak());
            });
            let chosen =
                clicked.or(entered.then_some(self.cursor)).and_then(|row| offered.get(row));
            chosen.map(|signature| self.add(editor, signature)).is_none()
        })
    }

    /// Follows the arrow keys and the wheel. Returns whether Enter was pressed.
    fn navigate(&mut self, ui: &Ui, count: usize) -> bool {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let wheel = (crate::widgets::wheel(ui).steps() * 3.0).round() as isize;
        self.first_row =
            self.first_row.saturating_add_signed(-wheel).min(count.saturating_sub(ROWS));
        self.cursor = self.cursor.clamp(self.first_row, self.first_row + ROWS - 1);
        self.cursor = (self.cursor + pressed(Key::ArrowDown))
            .saturating_sub(pressed(Key::ArrowUp))
            .min(count.saturating_sub(1));
        self.first_row = self.first_row.clamp((self.cursor + 1).saturating_sub(ROWS), self.cursor);
        pressed(Key::Enter) > 0
    }

    fn list(&mut self, ui: &mut Ui, offered: &[&Signature]) -> Option<usize> {
        let mut clicked = None;
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        for (index, signature) in offered.iter().enumerate().skip(self.first_row).take(ROWS) {
            let row = list_row(ui, &signature.name, ROW, index == self.cursor);
            let (painter, rect) = (ui.painter(), row.rect);
            let color = signature
                .outputs
                .first()
                .map_or(theme::FAINT, |output| theme::type_color(output.ty));
            painter.circle_filled(rect.left_center() + vec2(11.0, 0.0), 3.5, color);
            let at = rect.left_center() + vec2(22.0, 0.0);
            let name = paint_line(
                painter,
                at,
                Align2::LEFT_CENTER,
                &signature.name,
                FontId::proportional(12.5),
                theme::STRONG,
                200.0,
            );
            let (at, room) =
                (rect.right_center() - vec2(8.0, 0.0), rect.right() - name.right() - 20.0);
            paint_line(
                painter,
                at,
                Align2::RIGHT_CENTER,
                &signature.category,
                FontId::proportional(11.0),
                theme::WEAK,
                room,
            );
            if row.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                self.cursor = index;
            }
            clicked = clicked.or(row.clicked().then_some(index));
        }
        ui.spacing_mut().item_spacing.y = spacing;
        ui.add_space(ROWS.saturating_sub(offered.len()) as f32 * ROW + spacing);
        clicked
    }

    fn add(&self, editor: &mut Editor, signature: &Signature) {
        let add = AddOp {
            symbol_id: Some(signature.id.to_string()),
            pos_x: Some(self.place.x.round()),
            pos_y: Some(self.place.y.round()),
            ..AddOp::default()
        };
        let plug = self.wire.and_then(|wire| {
            Some((wire, wire.sockets_of(ChildId::PARENT, signature).into_iter().next()?))
        });
        editor.run(move |engine| {
            let child = ChildId(engine.call(&add)?.child_id);
            if let Some((wire, mut socket)) = plug {
                socket.child = child;
                engine.call(&wire.connection(&socket))?;
            }
            engine.call(&select([child])).map(drop)
        });
    }
}
