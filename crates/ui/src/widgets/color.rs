//! Colours, which are display-encoded, have straight alpha and may be brighter than 1.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{
    Align2, Color32, FontId, Mesh, Popup, PopupCloseBehavior, Rect, Sense, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use glam::Vec4;
use tiller_graph::{InputDef, Type, Usage, Value};

use super::text::TextField;
use super::{Named, checkerboard, number, refuse};
use crate::theme;

const PICKER_WIDTH: f32 = 224.0;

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
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(hex(*color)),
        ..WidgetInfo::labeled(WidgetType::ColorButton, ui.is_enabled(), name)
    });
    let painter = ui.painter();
    painter.rect_filled(rect, theme::RADIUS, ui.style().interact(&response).bg_fill);
    let chip =
        Rect::from_min_size(rect.min, vec2(rect.width().min(44.0), rect.height())).shrink(3.0);
    checkerboard(painter, chip.shrink(0.5), 4.0);
    painter.rect_filled(chip, 2, to_color32(*color));
    let label = chip.right_center() + vec2(8.0, 0.0);
    super::paint_line(
        painter,
        label,
        Align2::LEFT_CENTER,
        &hex(*color),
        FontId::proportional(12.5),
        theme::TEXT,
        rect.right() - label.x,
    );

    // To the side where there is room, so that it does not cover the picture that it changes.
    let popup = Popup::from_toggle_button_response(&response).align(egui::RectAlign::LEFT).gap(6.0);
    let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| picker(ui, name, color)).is_some_and(|shown| shown.inner)
}

fn picker(ui: &mut Ui, name: &str, color: &mut Vec4) -> bool {
    let before = *color;
    ui.set_width(PICKER_WIDTH);
    ui.spacing_mut().item_spacing.y = 7.0;

    // Greys have no hue, so the picker's own state is kept for as long as it describes the colour.
    let id = ui.id().with("hsv");
    let kept = ui.data(|data| data.get_temp::<(Vec4, Vec4)>(id)).filter(|(of, _)| of == color);
    let old = kept.map_or_else(|| to_hsv(*color), |(_, hsv)| hsv);
    let mut new = old;
    let shade = |at: Vec2| old.with_y(at.x).with_z(1.0 - at.y).with_w(1.0);
    if let Some(at) = pad(ui, &format!("{name} shade"), 132.0, vec2(old.y, 1.0 - old.z), shade) {
        new = shade(at).with_w(old.w);
    }
    if let Some(at) =
        pad(ui, &format!("{name} hue"), 12.0, vec2(old.x, 0.5), |at| Vec4::ONE.with_x(at.x))
    {
        new.x = at.x;
    }
    if let Some(at) =
        pad(ui, &format!("{name} alpha"), 12.0, vec2(old.w, 0.5), |at| old.with_w(at.x))
    {
        new.w = at.x;
    }
    if new != old {
        *color = (from_hsv(new) * 1000.0).round() / 1000.0;
        ui.data_mut(|data| data.insert_temp(id, (*color, new)));
    }

    number::vector(ui, name, color.as_mut(), number::Hints::default());
    let typed =
        TextField { name: &format!("{name} hex"), ..TextField::default() }.show(ui, &hex(*color));
    let slot = InputDef { usage: Usage::Color, ..InputDef::new(name, Type::Vector4) };
    if let Some(text) = typed {
        match slot.decode(&format!("#{}", text.trim().trim_start_matches('#')).into()) {
            Ok(Value::Vector4(parsed)) => *color = parsed,
            _ => refuse(ui.ctx(), format!("{name} takes #RRGGBB or #RRGGBBAA, not '{text:.40}'.")),
        }
    }
    *color != before
}

/// Hue, saturation, value and alpha, taken from the encoded colour as paint programs do.
fn to_hsv(color: Vec4) -> Vec4 {
    glam::Vec3::from(hsv_from_rgb(color.truncate().max(glam::Vec3::ZERO).into())).extend(color.w)
}

fn from_hsv(hsv: Vec4) -> Vec4 {
    glam::Vec3::from(rgb_from_hsv(hsv.truncate().into())).extend(hsv.w)
}

/// A field of colours with a ring at `marked`. Returns where it is being pressed, from 0 to 1 on both axes.
fn pad(
    ui: &mut Ui,
    name: &str,
    height: f32,
    marked: Vec2,
    hsv_at: impl Fn(Vec2) -> Vec4,
) -> Option<Vec2> {
    const CELLS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(PICKER_WIDTH, height), Sense::DRAG);
    if hsv_at(Vec2::ZERO).w < 1.0 {
        checkerboard(ui.painter(), rect, 6.0);
    }
    let mut mesh = Mesh::default();
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let (at, corner) =
            (vec2(column as f32, row as f32) / CELLS as f32, row * (CELLS + 1) + column);
        mesh.colored_vertex(rect.lerp_inside(at), to_color32(from_hsv(hsv_at(at))));
        if row < CELLS && column < CELLS {
            mesh.add_triangle(corner, corner + 1, corner + CELLS + 1);
            mesh.add_triangle(corner + 1, corner + CELLS + 1, corner + CELLS + 2);
        }
    }
    ui.painter().add(mesh);
    let ring = rect.clamp(rect.lerp_inside(marked));
    ui.painter().circle_stroke(ring, 4.0, (4.0, Color32::from_black_alpha(110)));
    ui.painter().circle_stroke(ring, 5.0, (2.0, Color32::WHITE));
    response
        .named(name)
        .interact_pointer_pos()
        .map(|pointer| (rect.clamp(pointer) - rect.min) / rect.size())
}
