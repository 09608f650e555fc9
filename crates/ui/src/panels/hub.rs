//! The project hub.

use egui::{Align2, FontId, Margin, RichText, Ui, vec2};
use egui_phosphor::regular as icons;
use tiller_engine::Engine;
use tiller_protocol::{ListProjects, OpenProject, ProjectInfo};

use crate::commands::Command;
use crate::outbox::Outbox;
use crate::widgets::{self, Named, list_row, paint_line};
use crate::{fonts, theme};

const CARD: f32 = 48.0;
const WIDTH: f32 = 560.0;

#[derive(Default)]
pub struct Hub {
    projects: Vec<ProjectInfo>,
    /// The engine's revision when they were listed; `None` while the panel is hidden.
    listed: Option<u64>,
    showing: bool,
}

impl Hub {
    /// Lists the projects anew when the panel has just appeared, or a request may have changed them.
    pub fn refresh(&mut self, engine: &mut Engine) {
        if !std::mem::take(&mut self.showing) {
            self.listed = None;
        } else if self
            .listed
            .is_none_or(|revision| revision != engine.revision() && !engine.clock().is_playing())
        {
            self.projects = engine.call(&ListProjects {}).unwrap_or_default().projects;
            self.listed = Some(engine.revision());
        }
    }

    /// Returns whether a project was chosen.
    pub fn show(&mut self, ui: &mut Ui, engine: &Engine, outbox: &mut Outbox) -> bool {
        self.showing = true;
        if self.listed.is_none() {
            ui.request_repaint();
        }
        let side = ((ui.available_width() - WIDTH) / 2.0).max(16.0);
        let column = egui::UiBuilder::new().max_rect(ui.max_rect().shrink2(vec2(side, 0.0)));
        let mut chosen = false;
        ui.scope_builder(column, |ui| {
            ui.add_space(24.0);
            egui::Frame::new()
                .inner_margin(Margin::symmetric(12, 0))
                .show(ui, |ui| header(ui, engine, outbox));
            ui.add_space(10.0);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for project in self.projects.iter().filter(|project| card(ui, project)) {
                    chosen = true;
                    if !project.is_open {
                        outbox.call(OpenProject {
                            name: Some(project.name.clone()),
                            ..OpenProject::default()
                        });
                    }
                }
            });
        });
        chosen
    }
}

fn header(ui: &mut Ui, engine: &Engine, outbox: &mut Outbox) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Projects").font(fonts::bold(19.0)).color(theme::STRONG));
        widgets::from_right(ui, |ui| {
            let new = egui::Button::new(RichText::new("New project").color(theme::STRONG))
                .fill(theme::ACCENT_FILL);
            if ui.add(new).named("New project").clicked() {
                outbox.command(Command::NewProject);
            }
            if ui
                .button("Import file")
                .on_hover_text("Open a TiXL .t3 file, or load a model or an image")
                .clicked()
            {
                outbox.command(Command::Import);
            }
        });
    });
    ui.add(
        egui::Label::new(
            RichText::new(engine.options().projects.display().to_string()).small().weak(),
        )
        .truncate(),
    );
}

fn card(ui: &mut Ui, project: &ProjectInfo) -> bool {
    let row = list_row(ui, &project.name, CARD, false);
    let (painter, rect) = (ui.painter(), row.rect);
    let tile = egui::Rect::from_center_size(rect.left_center() + vec2(28.0, 0.0), vec2(32.0, 32.0));
    let color = if project.is_open { theme::ACCENT } else { theme::WEAK };
    painter.rect_filled(tile, 6, color.gamma_multiply(0.14));
    painter.text(tile.center(), Align2::CENTER_CENTER, icons::GRAPH, fonts::icons(18.0), color);
    let write = |y: f32, text: &str, font, color| {
        paint_line(
            painter,
            rect.left_center() + vec2(56.0, y),
            Align2::LEFT_CENTER,
            text,
            font,
            color,
            rect.width() - 170.0,
        )
    };
    write(-8.0, &project.name, fonts::bold(13.0), theme::STRONG);
    write(
        9.0,
        project.path.as_deref().unwrap_or("Built in"),
        FontId::proportional(11.0),
        theme::WEAK,
    );
    let state = match (project.has_unsaved_edits, project.is_open) {
        (true, _) => Some(("Unsaved edits", theme::KEYFRAME)),
        (_, open) => open.then_some(("Open", theme::ACCENT)),
    };
    if let Some((text, color)) = state {
        painter.text(
            rect.right_center() - vec2(12.0, 0.0),
            Align2::RIGHT_CENTER,
            text,
            FontId::proportional(11.5),
            color,
        );
    }
    row.clicked()
}
