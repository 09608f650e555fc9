//! The output view.

use egui::{Align2, Color32, FontId, PointerButton, Rect, Response, RichText, Sense, Ui, Vec2};
use egui_phosphor::regular as icons;
use glam::{Quat, UVec2, Vec3};
use tiller_engine::Orbit;
use tiller_protocol::{Pin, SetView, Unpin};

use crate::commands::Command;
use crate::editor::Editor;
use crate::pictures::{Content, Order, Place};
use crate::widgets::number::{self, Hints};
use crate::widgets::{self, IconButton, Named};
use crate::{fonts, theme};

const SIZES: [(&str, [u32; 2]); 7] = [
    ("Draft", [640, 360]),
    ("720p", [1280, 720]),
    ("1080p", [1920, 1080]),
    ("4K", [3840, 2160]),
    ("Square", [1080, 1080]),
    ("Portrait", [1080, 1350]),
    ("Vertical", [1080, 1920]),
];
const RADIANS_PER_POINT: f32 = 0.008;

#[derive(Default)]
pub struct Output {
    checkerboard: bool,
}

impl Output {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        widgets::toolbar(ui, |ui| self.toolbar(ui, editor));
        let view = ui
            .allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG)
            .named("Picture");
        let painter = ui.painter_at(view.rect);
        painter.rect_filled(view.rect, 0, theme::WELL);
        let Some(target) = editor.session.shown() else {
            return widgets::empty_state(
                ui,
                view.rect,
                icons::MONITOR,
                "Select or pin an operator to see its output",
            );
        };
        steer(ui, &view, editor);

        let room = view.rect.shrink(6.0);
        let pixels = (room.size() * ui.pixels_per_point()).round();
        let order = Order {
            target,
            room: UVec2::new(pixels.x as u32, pixels.y as u32),
            transparent: self.checkerboard,
        };
        match editor.pictures.want(Place::Output, order) {
            Some(Content::Image(image)) => {
                let size = image.fitted(room.size()).round();
                let rect = Rect::from_min_size((room.center() - size / 2.0).round(), size);
                if self.checkerboard {
                    widgets::checkerboard(&painter, rect, 10.0);
                } else {
                    painter.rect_filled(rect, 0, Color32::BLACK);
                }
                image.paint(&painter, rect);
            }
            Some(Content::Text(text)) => {
                let font =
                    if text.len() < 28 { fonts::bold(26.0) } else { FontId::proportional(13.0) };
                let galley = painter.layout(text, font, theme::TEXT, room.width() - 24.0);
                painter.galley(
                    Align2::CENTER_CENTER
                        .anchor_size(room.center(), galley.size())
                        .min
                        .max(room.min),
                    galley,
                    theme::TEXT,
                );
            }
            Some(Content::Nothing) => widgets::empty_state(
                ui,
                view.rect,
                icons::EYE_SLASH,
                "This operator gives nothing to look at",
            ),
            None => {}
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let view = editor.session.output_view();
        let shown = view.instance.as_ref().filter(|_| editor.session.shown().is_some());
        let is_pinned = view.is_pinned && shown.is_some();
        let hint = if is_pinned {
            "Unpin, and follow the selection"
        } else {
            "Keep showing this operator"
        };
        match (
            ui.add_enabled(
                shown.is_some(),
                IconButton::new(icons::PUSH_PIN, "Pin").lit(is_pinned).hint(hint),
            )
            .clicked(),
            shown,
        ) {
            (true, _) if is_pinned => editor.call(Unpin {}),
            (true, Some(shown)) => editor.call(Pin {
                instance_path: Some(shown.path.iter().map(ToString::to_string).collect()),
                child_id: None,
            }),
            _ => {}
        }
        widgets::from_right(ui, |ui| {
            self.checkerboard ^= ui
                .add(IconButton::new(icons::CHECKERBOARD, "Show alpha").lit(self.checkerboard))
                .clicked();
            Command::ResetView.button(
                ui,
                editor,
                icons::VIDEO_CAMERA,
                Some(view.orbit != Orbit::default()),
            );
            resolution(ui, editor);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(
                    egui::Label::new(
                        RichText::new(shown.map_or("", |shown| editor.instance_label(shown)))
                            .color(theme::STRONG),
                    )
                    .truncate(),
                );
            });
        });
    }
}

fn resolution(ui: &mut Ui, editor: &mut Editor) {
    let current = editor.engine.output_size().to_array();
    let mut size = current;
    let button = egui::Button::new(RichText::new(format!("{} × {}", size[0], size[1])).weak())
        .frame_when_inactive(false);
    let popup = egui::Popup::menu(&ui.add(button).named("Resolution"))
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        ui.set_width(170.0);
        for (name, preset) in SIZES {
            let item = egui::Button::selectable(preset == current, name)
                .shortcut_text(format!("{} × {}", preset[0], preset[1]));
            if ui.add(item).named(name).clicked() {
                size = preset;
                ui.close();
            }
        }
        ui.separator();
        ui.reset_style();
        number::vector(ui, "Resolution", &mut size, Hints::default());
    });
    if size != current {
        editor.call(SetView { width: Some(size[0]), height: Some(size[1]), ..SetView::default() });
    }
}

/// Drag to orbit, drag with another button or Shift to pan, scroll to move in and out.
fn steer(ui: &Ui, view: &Response, editor: &mut Editor) {
    let (drag, steps) =
        (view.drag_delta(), if view.hovered() { widgets::wheel(ui).steps() } else { 0.0 });
    if view.double_clicked() {
        return editor.command(Command::ResetView);
    }
    if drag == Vec2::ZERO && steps == 0.0 {
        return;
    }
    let Orbit { eye, mut target } = editor.session.output_view().orbit;
    let distance = (eye.distance(target) * 0.88f32.powf(steps)).clamp(1e-2, 1e5);
    let back = (eye - target).normalize_or(Vec3::Z);
    let (mut yaw, mut pitch) = (back.x.atan2(back.z), back.y.clamp(-1.0, 1.0).asin());
    let orbits =
        view.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift);
    if orbits {
        yaw -= drag.x * RADIANS_PER_POINT;
        pitch = (pitch + drag.y * RADIANS_PER_POINT).clamp(-1.55, 1.55);
    }
    let rotation = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch);
    if !orbits {
        // At the default distance the picture is two units high.
        let scale = 2.0 * distance / Orbit::default().eye.z / view.rect.height().max(1.0);
        target += rotation * Vec3::new(-drag.x, drag.y, 0.0) * scale;
    }
    editor.call(SetView {
        eye: Some((target + rotation * Vec3::Z * distance).into()),
        target: Some(target.into()),
        ..SetView::default()
    });
}
