//! Numbers and vectors: drag to change, click to type.

use egui::emath::Numeric;
use egui::{Color32, DragValue, Event, Key, Rangef, Rect, Response, Shape, Ui, vec2};

use super::Named;
use crate::theme;

pub const COMPONENT_NAMES: [&str; 4] = ["X", "Y", "Z", "W"];
const GAP: f32 = 3.0;

/// How a number is meant to be used.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// Dragging stops at the ends of this range; typing does not.
    pub range: Option<(f32, f32)>,
    pub unit: Option<&'a str>,
}

/// A field `width` wide, underlined as far as the value is through its range.
pub fn field<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    hints: Hints,
    width: f32,
) -> Response {
    let before = value.to_f64();
    let range = hints
        .range
        .map(|(min, max)| (f64::from(min), f64::from(max)))
        .filter(|(min, max)| min < max);
    let speed = match range {
        Some((min, max)) if max - min <= 1000.0 => (max - min) / 300.0,
        _ if N::INTEGRAL => 0.2,
        _ if hints.unit == Some("degrees") => 0.5,
        _ => 0.01,
    };
    // egui reads the text whenever the field is left: also the rounded one that it showed, and a pass after Escape.
    let typing = ui.id().with(name);
    let has_typed = ui.data_mut(|data| data.remove_temp(typing).unwrap_or(false))
        || ui.input(|input| input.events.iter().any(edits_text));
    let ctx = ui.ctx().clone();
    let mut drag = DragValue::new(value)
        .speed(if N::INTEGRAL { speed.max(0.05) } else { speed })
        .custom_formatter(|value, _| format(value))
        .custom_parser(|text| {
            let number = text.trim().replace(',', ".").parse().ok();
            let number = number.filter(|number: &f64| has_typed && (*number as f32).is_finite());
            if has_typed && number.is_none() {
                super::refuse(&ctx, format!("{name} takes a number, not '{text:.40}'."));
            }
            number
        })
        .update_while_editing(false);
    if let Some(suffix) = hints.unit.map(suffix).filter(|suffix| suffix.len() <= 3 || width > 110.0)
    {
        drag = drag.suffix(egui::RichText::new(suffix).color(theme::WEAK));
    }

    let ground = ui.painter().add(Shape::Noop);
    let response = ui
        .scope(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            ui.spacing_mut().interact_size.x = width;
            let widgets = &mut ui.visuals_mut().widgets;
            for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
                state.weak_bg_fill = Color32::TRANSPARENT;
            }
            ui.add_sized([width, theme::ROW], drag)
        })
        .inner;
    if has_typed && ui.memory(|memory| memory.has_focus(response.id)) {
        ui.data_mut(|data| data.insert_temp(typing, true));
    }

    let rect = response.rect;
    let fill =
        if response.hovered() || response.dragged() { theme::FIELD_HOVERED } else { theme::FIELD };
    let mut shapes = vec![Shape::rect_filled(rect, theme::RADIUS, fill)];
    if let Some((min, max)) = range {
        if response.dragged() && (min..=max).contains(&before) {
            *value = N::from_f64(value.to_f64().clamp(min, max));
        }
        let track = rect.x_range().shrink(3.0);
        let x =
            |value: f64| egui::lerp(track, ((value - min) / (max - min)).clamp(0.0, 1.0) as f32);
        let span = Rangef::new(x(0.0), x(value.to_f64())).as_positive();
        let bar = Rect::from_x_y_ranges(span, rect.bottom() - 2.0..=rect.bottom());
        let fill = theme::ACCENT.gamma_multiply(0.6);
        shapes.extend(bar.is_positive().then(|| Shape::rect_filled(bar, 1, fill)));
    }
    ui.painter().set(ground, shapes);
    response.named(name)
}

fn edits_text(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_)
            | Event::Ime(_)
            | Event::Paste(_)
            | Event::Cut
            | Event::Key { key: Key::Backspace | Key::Delete, pressed: true, .. }
    )
}

fn suffix(unit: &str) -> String {
    match unit {
        "degrees" => "°".into(),
        "percent" => "%".into(),
        "pixels" => " px".into(),
        "seconds" => " s".into(),
        _ => format!(" {unit}"),
    }
}

/// One field per component, sharing the available width.
pub fn vector<N: Numeric>(ui: &mut Ui, name: &str, components: &mut [N], hints: Hints) -> bool {
    let count = components.len() as f32;
    let width = ((ui.available_width() - GAP * (count - 1.0)) / count).floor().max(8.0);
    let mut changed = false;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for ((value, axis), color) in
            components.iter_mut().zip(COMPONENT_NAMES).zip(theme::COMPONENTS)
        {
            let response = field(ui, &format!("{name}.{axis}"), value, hints, width);
            let mark = Rect::from_min_size(
                response.rect.left_top() + vec2(0.0, 6.0),
                vec2(2.0, theme::ROW - 12.0),
            );
            ui.painter().rect_filled(mark, 1, color.gamma_multiply(0.7));
            changed |= response.changed();
        }
    });
    changed
}

/// About four significant digits, with no trailing zeros.
pub fn format(value: f64) -> String {
    let size = value.abs();
    if size >= 1e9 || (size < 1e-4 && size > 0.0) {
        return format!("{value:.1e}");
    }
    let decimals =
        [1000.0, 100.0, 10.0, 0.1].iter().position(|&limit| size >= limit).unwrap_or(4).max(1);
    let text = format!("{:.decimals$}", value + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_short() {
        let shown = [0.0, -0.0, 0.1f32.into(), 1.23456, 120.0, 1920.0, -0.01234, 2e-7, 3e12]
            .map(super::format);
        assert_eq!(shown, ["0", "0", "0.1", "1.235", "120", "1920", "-0.0123", "2.0e-7", "3.0e12"]);
    }
}
