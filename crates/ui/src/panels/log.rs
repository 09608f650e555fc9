//! The log. A line that an operator caused leads to it.

use std::collections::VecDeque;

use egui::{Align2, Color32, FontId, TextEdit, Ui, vec2};
use egui_phosphor::regular as icons;
use tiller_engine::{Engine, Instance};
use tiller_graph::{Child, ChildId, Document, Symbol};
use tiller_protocol::{GetLogTail, LogEntry, LogLevel};

use crate::widgets::{self, IconButton, Named, list_row, paint_line, text};
use crate::{fonts, theme};

const KEPT: usize = tiller_engine::Log::CAPACITY;
const LINE: f32 = 20.0;
const LEVELS: [(&str, LogLevel); 4] = [
    ("Everything", LogLevel::Debug),
    ("Info", LogLevel::Info),
    ("Warnings", LogLevel::Warning),
    ("Errors", LogLevel::Error),
];

pub struct Log {
    entries: VecDeque<LogEntry>,
    latest: i64,
    level: LogLevel,
    filter: String,
    /// Warnings and errors that came while the panel was hidden.
    pub unseen: usize,
    /// Rises with entries that are worth a redraw.
    pub news: u64,
}

impl Default for Log {
    fn default() -> Self {
        Self {
            entries: VecDeque::new(),
            latest: -1,
            level: LogLevel::Info,
            filter: String::new(),
            unseen: 0,
            news: 0,
        }
    }
}

impl Log {
    /// Takes in new entries.
    pub fn follow(&mut self, engine: &Engine) {
        if engine.log().latest_seq() == self.latest {
            return;
        }
        let query = GetLogTail {
            since_seq: Some(self.latest),
            max_count: Some(KEPT as i64),
            ..GetLogTail::default()
        };
        let tail = engine.log().tail(&query);
        self.news += u64::from(
            tail.entries.iter().any(|entry| entry.level >= self.level.min(LogLevel::Warning)),
        );
        self.unseen += tail.entries.iter().filter(|entry| entry.level >= LogLevel::Warning).count();
        self.latest = tail.latest_seq;
        self.entries.extend(tail.entries);
        self.entries.drain(..self.entries.len().saturating_sub(KEPT));
    }

    /// Returns the operator whose line was clicked, with the graph that holds it.
    pub fn show(&mut self, ui: &mut Ui, engine: &Engine) -> Option<(Instance, ChildId)> {
        self.unseen = 0;
        widgets::toolbar(ui, |ui| {
            widgets::choice(ui, "Log level", &mut self.level, LEVELS, 104.0);
            ui.add(
                text::styled(TextEdit::singleline(&mut self.filter), "Filter").desired_width(180.0),
            )
            .named("Filter log");
            if widgets::from_right(ui, |ui| ui.add(IconButton::new(icons::BROOM, "Clear log")))
                .clicked()
            {
                self.entries.clear();
            }
        });
        let filter = self.filter.to_lowercase();
        let passes = |entry: &&LogEntry| {
            entry.level >= self.level
                && (filter.is_empty() || entry.message.to_lowercase().contains(&filter))
        };
        let lines: Vec<_> = self.entries.iter().filter(passes).collect();
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::WELL);
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        let rows = list.show_rows(ui, LINE, lines.len(), |ui, rows| {
            lines[rows].iter().filter_map(|entry| line(ui, engine, entry)).last()
        });
        rows.inner
    }
}

fn line(ui: &mut Ui, engine: &Engine, entry: &LogEntry) -> Option<(Instance, ChildId)> {
    let session = engine.session().ok();
    let source = session
        .zip(entry.source_id)
        .and_then(|(session, id)| owner(session.document(), session.composition(), ChildId(id)));
    let summary = entry.message.lines().next().unwrap_or_default();
    let row = list_row(ui, summary, LINE, false);
    let (icon, color) = match entry.level {
        LogLevel::Debug => ("", theme::WEAK),
        LogLevel::Info => ("", theme::TEXT),
        LogLevel::Warning => (icons::WARNING, theme::WARNING),
        LogLevel::Error => (icons::WARNING_CIRCLE, theme::ERROR),
    };
    let write = |x: f32, text: &str, font: FontId, color: Color32| {
        let at = row.rect.left_center() + vec2(x, 0.0);
        paint_line(
            ui.painter(),
            at,
            Align2::LEFT_CENTER,
            text,
            font,
            color,
            row.rect.width() - x - 12.0,
        )
    };
    write(10.0, entry.time.get(..8).unwrap_or_default(), FontId::monospace(11.0), theme::FAINT);
    write(70.0, icon, fonts::icons(13.0), color);
    let mut x = 88.0;
    if let Some((session, (_, child))) = session.zip(source) {
        x += write(
            x,
            session.document().label(engine.library(), child),
            fonts::bold(12.0),
            theme::ACCENT,
        )
        .width()
            + 8.0;
        crate::inspect::tag_child(&row, child.id);
        row.clone().on_hover_cursor(egui::CursorIcon::PointingHand);
    }
    let cut =
        write(x, summary, FontId::proportional(12.0), color).right() > row.rect.right() - 24.0;
    if cut || summary.len() < entry.message.len() {
        row.clone().on_hover_text(&entry.message);
    }
    row.context_menu(|ui| {
        if ui.button("Copy message").clicked() {
            ui.copy_text(entry.message.clone());
        }
    });
    let (session, (graph, child)) = session.zip(source).filter(|_| row.clicked())?;
    let is_here = graph.id() == session.composition().id();
    Some((
        if is_here {
            session.focus()
        } else {
            Instance::first_use(session.document(), session.root(), graph.id())
        },
        child.id,
    ))
}

fn owner<'a>(
    document: &'a Document,
    focused: &'a Symbol,
    id: ChildId,
) -> Option<(&'a Symbol, &'a Child)> {
    [focused]
        .into_iter()
        .chain(document.symbols())
        .find_map(|graph| Some((graph, graph.child(id)?)))
}
