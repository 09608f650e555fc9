//! Colours, which are display-encoded, have straight alpha and may be brighter than 1.

use egui::color_picker::{Alpha, color_picker_hsva_2d};
use egui::ecolor::{Hsva, gamma_from_linear, linear_from_gamma};
use egui::{Align2, Color32, FontId, Popup, PopupCloseBehavior, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use glam::Vec4;
use tiller_graph::{InputDef, Type, Usage, Value};

use super::text::TextField;
use super::{checkerboard, number};
use crate::theme;

pub fn to_color32(color: Vec4) -> Color32 {
    let [r, g, b, a] = bytes(color);
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

fn bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|channel| (channel * 255.0).round() as u8)
}

fn hex(color: Vec4) -> String {
    match bytes(color) {
        [r, g, b, 255] => format!("#{r:02X}{g:02X}{b:02X}"),
        [r, g, b, a] => format!("#{r:02X}{g:02X}{b:02X}{a:02X}"),
    }
}

/// A swatch as wide as the space left, which opens a picker.
pub fn swatch(ui: &mut Ui, name: &str, color: &mut Vec4) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(hex(*color)),
        ..WidgetInfo::labeled(WidgetType::ColorButton, ui.is_enabled(), name)
    });
    let painter = ui.painter();
    painter.rect_filled(rect, theme::RADIUS, ui.style().interact(&response).bg_fill);
    let chip = Rect::from_min_size(rect.min, vec2(rect.width().min(44.0), rect.height())).shrink(3.0);
    checkerboard(painter, chip.shrink(0.5), 4.0);
    painter.rect_filled(chip, 2, to_color32(*color));
    let label = chip.right_center() + vec2(8.0, 0.0);
    super::paint_line(painter, label, Align2::LEFT_CENTER, &hex(*color), FontId::proportional(12.5), theme::TEXT, rect.right() - label.x);

    let popup = Popup::from_toggle_button_response(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| picker(ui, name, color)).is_some_and(|shown| shown.inner)
}

fn picker(ui: &mut Ui, name: &str, color: &mut Vec4) -> bool {
    let before = *color;
    ui.spacing_mut().slider_width = 232.0;
    ui.set_width(232.0);

    // Greys have no hue, so the picker's own state is kept for as long as it describes the colour.
    let id = ui.id().with("hsva");
    let kept = ui.data(|data| data.get_temp::<(Vec4, Hsva)>(id)).filter(|(of, _)| of == color);
    let [r, g, b, a] = color.clamp(Vec4::ZERO, Vec4::ONE).to_array();
    let mut hsva = kept.map_or_else(|| Hsva { a, ..Hsva::from_rgb([r, g, b].map(linear_from_gamma)) }, |(_, hsva)| hsva);
    if color_picker_hsva_2d(ui, &mut hsva, Alpha::OnlyBlend) {
        *color = glam::Vec3::from(hsva.to_rgb().map(gamma_from_linear)).extend(hsva.a);
        ui.data_mut(|data| data.insert_temp(id, (*color, hsva)));
    }

    number::vector(ui, name, color.as_mut(), number::Hints::default());
    let typed = TextField { name: &format!("{name} hex"), ..TextField::default() }.show(ui, &hex(*color));
    let slot = InputDef { usage: Usage::Color, ..InputDef::new(name, Type::Vector4) };
    if let Some(Ok(Value::Vector4(parsed))) = typed.map(|text| slot.decode(&format!("#{}", text.trim().trim_start_matches('#')).into())) {
        *color = parsed;
    }
    *color != before
}
