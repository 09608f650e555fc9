//! Questions to the person, and news of what failed. None of them holds up a client.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Align2, Id, Key, RichText, TextEdit, Ui, WidgetInfo, WidgetType};
use egui_file_dialog::FileDialog;
use tiller_engine::Engine;
use tiller_graph::{ChildId, Target};
use tiller_protocol::{CombineOps, NewProject, OpenProject, Revert, Save};

use crate::editor::select;
use crate::outbox::Outbox;
use crate::theme;
use crate::widgets::{self, Named, text};

const TOAST: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    NewProject,
    SaveAs,
    Combine,
    Revert,
}

#[derive(Default)]
pub struct Dialogs {
    open: Option<(Dialog, String)>,
    /// The file picker, and the input that the file is for.
    files: Option<(Box<FileDialog>, Option<Target>)>,
    toast: Option<(String, Instant)>,
}

impl Dialog {
    /// Its title, its explanation and its button.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::NewProject => {
                ["New project", "It gets a folder of its own among your projects.", "Create"]
            }
            Self::SaveAs => {
                ["Save as a project", "This graph has no folder of its own yet.", "Save"]
            }
            Self::Combine => [
                "Combine into an operator",
                "The selection becomes an operator that you can reuse.",
                "Combine",
            ],
            Self::Revert => [
                "Revert to the saved project?",
                "Every edit since the last save is dropped. This cannot be undone.",
                "Revert",
            ],
        }
    }

    fn confirm(self, name: String, outbox: &mut Outbox) {
        match self {
            Self::NewProject => outbox.run(|engine| {
                let name = Some(engine.call(&NewProject { name })?.display_name);
                engine.call(&OpenProject { name, ..OpenProject::default() }).map(drop)
            }),
            Self::SaveAs => outbox.call(Save { name: Some(name) }),
            Self::Combine => outbox.run(|engine| {
                let child_ids =
                    engine.session()?.selection().map(|child| child.id.to_string()).collect();
                let combined = engine.call(&CombineOps {
                    child_ids,
                    symbol_name: name,
                    ..CombineOps::default()
                })?;
                engine.call(&select([ChildId(combined.child_id)])).map(drop)
            }),
            Self::Revert => outbox.call(Revert {}),
        }
    }
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog) {
        self.open = Some((dialog, String::new()));
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some() || self.files.is_some()
    }

    pub fn pick_file(&mut self, engine: &Engine, input: Option<Target>) {
        let folder = engine
            .session()
            .ok()
            .and_then(|session| session.project().folder())
            .unwrap_or(&engine.options().projects);
        let mut picker = FileDialog::new()
            .title("Choose a file")
            .initial_directory(folder.to_owned())
            .anchor(Align2::CENTER_CENTER, [0.0; 2]);
        picker.pick_file();
        self.files = Some((Box::new(picker), input));
    }

    /// Returns a file that was just picked, with the input that it is for.
    pub fn show(&mut self, ui: &Ui, outbox: &mut Outbox) -> Option<(PathBuf, Option<Target>)> {
        self.open = self.open.take().and_then(|(dialog, mut name)| {
            ask(ui, dialog, &mut name, outbox).then_some((dialog, name))
        });
        self.toast(ui, outbox);
        let (mut picker, input) = self.files.take()?;
        picker.update(ui.ctx());
        let picked = picker.take_picked();
        if *picker.state() == egui_file_dialog::DialogState::Open {
            self.files = Some((picker, input));
        }
        picked.map(|path| (path, input))
    }

    fn toast(&mut self, ui: &Ui, outbox: &mut Outbox) {
        for failure in outbox.failures.drain(..).chain(widgets::take_refusal(ui.ctx())) {
            tracing::info!("{failure}");
            self.toast = Some((failure, Instant::now() + TOAST));
        }
        self.toast = self.toast.take().filter(|(_, until)| Instant::now() < *until);
        let Some((message, until)) = &self.toast else { return };
        ui.request_repaint_after(
            until.saturating_duration_since(Instant::now()) + Duration::from_millis(30),
        );
        let area = egui::Area::new(Id::new("toast"))
            .order(egui::Order::Tooltip)
            .anchor(Align2::CENTER_TOP, [0.0, 70.0]);
        area.interactable(false).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_max_width(520.0);
                ui.horizontal_top(|ui| {
                    ui.label(widgets::icon(egui_phosphor::regular::WARNING_CIRCLE, theme::ERROR));
                    ui.add(egui::Label::new(RichText::new(message).color(theme::STRONG)).wrap())
                        .widget_info(|| WidgetInfo {
                            current_text_value: Some(message.clone()),
                            ..WidgetInfo::labeled(WidgetType::Other, true, "Failure")
                        });
                });
            });
        });
    }
}

/// Returns whether the dialog stays open.
fn ask(ui: &Ui, dialog: Dialog, name: &mut String, outbox: &mut Outbox) -> bool {
    let [title, explanation, verb] = dialog.words();
    let modal = egui::Modal::new(Id::new("dialog"))
        .frame(egui::Frame::window(ui.style()).inner_margin(18))
        .show(ui.ctx(), |ui| {
            ui.set_width(340.0);
            ui.spacing_mut().item_spacing.y = 9.0;
            ui.label(RichText::new(title).heading().color(theme::STRONG));
            ui.weak(explanation);
            let asks_name = dialog != Dialog::Revert;
            let entered = asks_name && ui.input(|input| input.key_pressed(Key::Enter));
            if asks_name {
                let field = ui
                    .add(
                        text::styled(TextEdit::singleline(name), "Name")
                            .desired_width(f32::INFINITY),
                    )
                    .named("New name");
                if ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
            }
            let is_complete = !asks_name || !name.trim().is_empty();
            let buttons = |ui: &mut Ui| {
                let button = egui::Button::new(RichText::new(verb).color(theme::STRONG))
                    .fill(theme::ACCENT_FILL);
                let confirmed =
                    ui.add_enabled(is_complete, button).clicked() || entered && is_complete;
                if confirmed {
                    dialog.confirm(name.trim().to_owned(), outbox);
                }
                ui.button("Cancel").clicked() || confirmed
            };
            ui.horizontal(|ui| widgets::from_right(ui, buttons)).inner
        });
    !modal.inner && !modal.should_close()
}
