//! The strip along the top: menus, the project's name and the agent's light.

use std::time::Duration;

use egui::{Align2, FontId, Margin, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use tiller_engine::{Activity, Engine, Session};
use tiller_protocol::AgentState;

use crate::commands::{self, MENUS};
use crate::outbox::Outbox;
use crate::widgets::{self, paint_line};
use crate::{fonts, inspect, theme};

pub const NAME: &str = "AppBar";

/// Returns where it is.
pub fn show(ui: &mut Ui, engine: &Engine, outbox: &mut Outbox) -> egui::Rect {
    let frame = egui::Frame::new().fill(theme::CHROME).inner_margin(Margin::symmetric(10, 5));
    let bar = egui::Panel::top(NAME)
        .frame(frame)
        .resizable(false)
        .show_separator_line(false)
        .exact_size(32.0);
    let contents = |ui: &mut Ui| {
        inspect::tag_panel(ui, NAME);
        let middle = ui.max_rect().center();
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.label(RichText::new("Tiller").font(fonts::bold(13.5)).color(theme::STRONG));
            ui.add_space(12.0);
            for (name, groups) in MENUS {
                ui.menu_button(name, |ui| commands::menu(ui, engine, outbox, groups));
            }
            project(ui, engine, middle);
            widgets::from_right(ui, |ui| light(ui, engine.activity()));
        });
    };
    bar.show(ui, contents).response.rect
}

/// The window's title.
pub fn title(engine: &Engine) -> String {
    let Ok(project) = engine.session().map(Session::info) else { return "Tiller".into() };
    format!("{}{} – Tiller", project.name, if project.has_unsaved_edits { " *" } else { "" })
}

fn project(ui: &Ui, engine: &Engine, middle: egui::Pos2) {
    let Ok(project) = engine.session().map(Session::info) else { return };
    let room = 2.0 * (middle.x - ui.cursor().left() - 24.0);
    let rect = paint_line(
        ui.painter(),
        middle,
        Align2::CENTER_CENTER,
        &project.name,
        FontId::proportional(12.5),
        theme::TEXT,
        room,
    );
    ui.interact(rect, ui.id().with("project"), Sense::hover()).widget_info(|| WidgetInfo {
        current_text_value: Some(project.name.clone()),
        ..WidgetInfo::labeled(WidgetType::Other, true, "Project")
    });
    if project.has_unsaved_edits {
        let mark =
            egui::Rect::from_center_size(rect.right_center() + vec2(10.0, 0.0), vec2(14.0, 14.0));
        ui.painter().circle_filled(mark.center(), 3.0, theme::KEYFRAME);
        let mark = ui.interact(mark, ui.id().with("unsaved"), Sense::hover());
        mark.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Unsaved"));
        mark.on_hover_text("Unsaved edits. They are kept if Tiller closes.");
    }
}

fn light(ui: &mut Ui, activity: &Activity) {
    let (state, color, words) = match activity.state {
        AgentState::Off => ("idle", theme::FAINT, "Agent"),
        AgentState::Busy => ("busy", theme::AGENT_BUSY, "Agent at work"),
        AgentState::Ready => ("ready", theme::AGENT_READY, "Agent ready"),
    };
    let text =
        if activity.note.is_empty() || activity.has_resumed || activity.state == AgentState::Off {
            words
        } else {
            &activity.note
        };
    let (ground, right) = (ui.painter().add(egui::Shape::Noop), ui.max_rect().right_center());
    let room = (ui.max_rect().right() * 0.5 - 140.0).max(60.0);
    let label = paint_line(
        ui.painter(),
        right - vec2(11.0, 0.0),
        Align2::RIGHT_CENTER,
        text,
        FontId::proportional(12.0),
        color.lerp_to_gamma(theme::STRONG, 0.3),
        room,
    );
    let pill =
        egui::Rect::from_x_y_ranges(label.left() - 23.0..=right.x, right.y - 11.0..=right.y + 11.0);
    ui.painter().set(ground, egui::Shape::rect_filled(pill, 11, color.gamma_multiply(0.14)));
    ui.painter().circle_filled(pill.left_center() + vec2(12.0, 0.0), 4.5, color);

    let response = ui.allocate_rect(pill, Sense::hover());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(if text == words {
            state.to_owned()
        } else {
            format!("{state}: {text}")
        }),
        ..WidgetInfo::labeled(WidgetType::Other, true, "Agent")
    });
    response.on_hover_ui(|ui| recent_calls(ui, activity));
}

fn recent_calls(ui: &mut Ui, activity: &Activity) {
    // Reads do not redraw the window, so the list keeps itself fresh while it is open.
    ui.request_repaint_after(Duration::from_millis(500));
    if !activity.note.is_empty() {
        ui.label(&activity.note);
        ui.separator();
    }
    ui.label(
        RichText::new(if activity.calls.is_empty() {
            "No client has called yet"
        } else {
            "Recent calls"
        })
        .weak(),
    );
    egui::Grid::new("calls").spacing([14.0, 2.0]).min_row_height(15.0).show(ui, |ui| {
        for call in activity.calls.iter().rev() {
            ui.label(RichText::new(call.method).monospace());
            ui.label(match call.at.elapsed().as_secs() {
                secs @ ..120 => RichText::new(format!("{secs} s ago")).small().weak(),
                secs => RichText::new(format!("{} min ago", secs / 60)).small().weak(),
            });
            if let Some(code) = &call.error {
                ui.label(RichText::new(code.as_str()).small().color(theme::ERROR));
            }
            ui.end_row();
        }
    });
}
