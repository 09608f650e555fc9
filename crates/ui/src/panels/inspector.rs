//! The selected operator: its name, its state, and a row for each input that it declares.

use egui::{Align2, FontId, Margin, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icons;
use tiller_graph::{Child, ChildId, InputDef, Signature, Source, Target, Usage};
use tiller_protocol::{RemoveKeyframe, RenameOp, ResetInput, SetInput, SetKeyframe, Trigger};

use super::value::{self, Change};
use crate::canvas::wiring::disconnect;
use crate::commands::Command;
use crate::dialogs::Dialogs;
use crate::editor::{Editor, PLACEHOLDER_HELP, has_value, on_input, select};
use crate::widgets::text::TextField;
use crate::widgets::{self, IconButton, list_row, paint_line};
use crate::{fonts, theme};

#[derive(Default)]
pub struct Inspector {
    /// Puts the keyboard in the name field.
    pub rename: bool,
    /// The operator that was shown last. It stays while one of its fields is being typed in, so that a click
    /// elsewhere or a client's `select` does not lose the text.
    shown: Option<ChildId>,
    typing: bool,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, dialogs: &mut Dialogs) {
        let held = self.shown.filter(|_| self.typing).and_then(|id| editor.graph.child(id));
        let child = held.or_else(|| editor.selected().next());
        self.shown = child.map(|child| child.id);
        let Some(child) = child else {
            return widgets::empty_state(
                ui,
                ui.max_rect(),
                icons::SLIDERS_HORIZONTAL,
                "Select an operator to see its inputs",
            );
        };
        let area = ui.max_rect();
        let signature = editor.signature(child);
        ui.push_id(child.id, |ui| {
            crate::inspect::tag_child(&ui.response(), child.id);
            widgets::toolbar(ui, |ui| self.header(ui, editor, child, signature));
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                egui::Frame::new()
                    .inner_margin(Margin { left: 12, right: 8, top: 2, bottom: 10 })
                    .show(ui, |ui| {
                        about(ui, editor, child, signature);
                        for input in signature.iter().flat_map(|signature| &signature.inputs) {
                            ui.push_id(input.id, |ui| {
                                Row { child, input }.show(ui, editor, dialogs)
                            });
                        }
                    });
            });
        });
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
        let dragged = ui.dragged_id().and_then(|id| ui.read_response(id));
        let typing = focused.or(dragged).is_some_and(|widget| area.contains(widget.rect.center()));
        if std::mem::replace(&mut self.typing, typing) && !typing {
            ui.request_repaint();
        }
    }

    fn header(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        child: &Child,
        signature: Option<&Signature>,
    ) {
        let color = signature
            .and_then(|it| it.outputs.first())
            .map_or(theme::FAINT, |output| theme::type_color(output.ty));
        let (dot, _) = ui.allocate_exact_size(vec2(14.0, theme::ROW), Sense::hover());
        ui.painter().circle_filled(dot.center() + vec2(1.0, 0.0), 4.0, color);
        let name = signature
            .map(|signature| signature.name.as_str())
            .filter(|name| !name.is_empty())
            .unwrap_or("Unknown");
        ui.label(RichText::new(name).font(fonts::bold(13.5)).color(theme::STRONG));
        ui.add_space(6.0);
        widgets::from_right(ui, |ui| {
            let pinned = editor.pinned() == Some(child.id);
            Command::Pin.button(ui, editor, icons::PUSH_PIN, Some(pinned));
            Command::Disable.button(ui, editor, icons::PROHIBIT, Some(child.disabled));
            Command::Bypass.button(ui, editor, icons::ARROW_BEND_UP_RIGHT, Some(child.bypassed));
            let field = TextField {
                name: "Name",
                hint: "Name",
                focus: std::mem::take(&mut self.rename),
                multiline: false,
            };
            if let Some(name) = field.show(ui, child.name.as_deref().unwrap_or("")) {
                editor.call(RenameOp {
                    child_id: child.id.to_string(),
                    name,
                    composition_id: None,
                });
            }
        });
    }
}

/// What the operator does, and what is wrong with it.
fn about(ui: &mut Ui, editor: &Editor, child: &Child, signature: Option<&Signature>) {
    if let Some(description) =
        signature.map(|signature| &signature.description).filter(|text| !text.is_empty())
    {
        let summary = description.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        ui.add(egui::Label::new(RichText::new(summary).size(11.5).weak()).wrap());
    }
    let is_missing = editor.document.signature(editor.catalog, child.symbol).is_none();
    let missing = is_missing.then_some(((icons::QUESTION, theme::WARNING), PLACEHOLDER_HELP));
    let status =
        editor.status(child.id).map(|status| (theme::severity(status.severity), &*status.message));
    if let Some(((icon, color), message)) = missing.or(status) {
        egui::Frame::new()
            .fill(color.gamma_multiply(0.1))
            .corner_radius(theme::RADIUS)
            .inner_margin(7)
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_top(|ui| {
                    ui.label(widgets::icon(icon, color));
                    ui.add(
                        egui::Label::new(RichText::new(message).color(color))
                            .wrap()
                            .selectable(true),
                    );
                });
            });
    }
    ui.add_space(4.0);
}

struct Row<'a> {
    child: &'a Child,
    input: &'a InputDef,
}

impl Row<'_> {
    fn target(&self) -> Target {
        Target { child: self.child.id, slot: self.input.id }
    }

    fn show(&self, ui: &mut Ui, editor: &mut Editor, dialogs: &mut Dialogs) {
        let sources = editor.graph.sources(self.child.id, self.input.id);
        let is_animated = self.child.animations.contains_key(&self.input.id);
        let is_set = is_animated || self.child.values.contains_key(&self.input.id);
        let width = ui.available_width();
        let label_width = (width * 0.3).clamp(70.0, 150.0).round();
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            self.label(ui, label_width, is_set || !sources.is_empty());
            let control =
                vec2((width - label_width - 2.0 * theme::ROW - 4.0).max(20.0), theme::ROW);
            ui.allocate_ui_with_layout(control, egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.set_width(control.x);
                ui.spacing_mut().item_spacing.x = 4.0;
                sources
                    .iter()
                    .enumerate()
                    .for_each(|(index, source)| self.wire(ui, editor, source, index));
                if sources.is_empty() || is_animated {
                    self.control(ui, editor, dialogs);
                }
            });
            ui.add_space(4.0);
            if sources.is_empty() || is_animated {
                self.key_toggle(ui, editor);
                let name = format!("Reset {}", self.input.name);
                if is_set
                    && ui.add(IconButton::new(icons::ARROW_COUNTER_CLOCKWISE, &name)).clicked()
                {
                    editor.call(on_input!(ResetInput, self.target()));
                }
            }
        });
    }

    fn label(&self, ui: &mut Ui, width: f32, is_set: bool) {
        let (rect, response) = ui.allocate_exact_size(vec2(width, theme::ROW), Sense::hover());
        let color = if is_set { theme::STRONG } else { theme::WEAK };
        paint_line(
            ui.painter(),
            rect.left_center(),
            Align2::LEFT_CENTER,
            &self.input.name,
            FontId::proportional(12.5),
            color,
            width - 6.0,
        );
        response.on_hover_ui(|ui| {
            ui.label(
                RichText::new(format!("{} · {}", self.input.name, self.input.ty))
                    .color(theme::type_color(self.input.ty)),
            );
            if !self.input.help.is_empty() {
                ui.label(&self.input.help);
            }
        });
    }

    fn control(&self, ui: &mut Ui, editor: &mut Editor, dialogs: &mut Dialogs) {
        if !has_value(self.input.ty) {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
            ui.painter().circle_stroke(
                rect.left_center() + vec2(11.0, 0.0),
                3.0,
                (1.2, theme::type_color(self.input.ty)),
            );
            let (at, font) = (rect.left_center() + vec2(22.0, 0.0), FontId::proportional(12.0));
            paint_line(
                ui.painter(),
                at,
                Align2::LEFT_CENTER,
                "Not connected",
                font,
                theme::FAINT,
                rect.width() - 22.0,
            );
            return;
        }
        match value::editor(ui, self.input, &self.child.value_at(self.input, editor.bars)) {
            Some(Change::Value(value)) => {
                editor.call(on_input!(SetInput, self.target(), value: self.input.encode(&value)))
            }
            Some(Change::Trigger) => editor.call(on_input!(Trigger, self.target())),
            Some(Change::Browse) => dialogs.pick_file(editor.engine, Some(self.target())),
            None => {}
        }
    }

    /// Where a wire comes from. A click goes there.
    fn wire(&self, ui: &mut Ui, editor: &mut Editor, source: &Source, index: usize) {
        let own_input =
            || editor.graph.signature.input(source.slot).map_or("Input", |input| &input.name);
        let label =
            editor.graph.child(source.child).map_or_else(own_input, |child| editor.label(child));
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                let name = format!("Disconnect {label} from {}", self.input.name);
                if ui.add(IconButton::new(icons::X, &name)).clicked() {
                    editor.call(disconnect(self.target(), Some(index)));
                }
                let row = list_row(ui, &format!("{} source", self.input.name), theme::ROW, false);
                let (painter, color) = (ui.painter(), theme::type_color(self.input.ty));
                painter.rect_filled(row.rect, theme::RADIUS, color.gamma_multiply(0.12));
                painter.circle_filled(row.rect.left_center() + vec2(11.0, 0.0), 3.5, color);
                let at = row.rect.left_center() + vec2(22.0, 0.0);
                paint_line(
                    painter,
                    at,
                    Align2::LEFT_CENTER,
                    label,
                    FontId::proportional(12.5),
                    color,
                    row.rect.width() - 26.0,
                );
                if row.clicked() && source.child != ChildId::PARENT {
                    editor.call(select([source.child]));
                }
            });
        });
    }

    fn key_toggle(&self, ui: &mut Ui, editor: &mut Editor) {
        let value = self.child.value_at(self.input, editor.bars);
        if value.components().is_empty() || self.input.usage == Usage::Trigger {
            return ui.add_space(theme::ROW);
        }
        let animation = self.child.animations.get(&self.input.id);
        let on_key = animation
            .is_some_and(|it| it.curves.iter().any(|curve| curve.key_at(editor.bars).is_some()));
        let name = format!("Keyframe {}", self.input.name);
        let button = IconButton::new(icons::DIAMOND, &name)
            .lit(on_key)
            .colors(
                if animation.is_some() { theme::KEYFRAME } else { theme::FAINT },
                theme::KEYFRAME,
            )
            .hint(if on_key { "Remove the keyframe here" } else { "Set a keyframe here" });
        let time_in_bars = Some(editor.bars);
        match ui.add(button).clicked() {
            true if on_key => editor.call(on_input!(RemoveKeyframe, self.target(), time_in_bars)),
            true => editor.call(on_input!(SetKeyframe, self.target(), time_in_bars, value: self.input.encode(&value))),
            false => {}
        }
    }
}
