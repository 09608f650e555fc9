//! The control that an input's declaration calls for.

use std::sync::Arc;

use egui::{Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;
use tiller_graph::{InputDef, Style, Usage, Value};

use crate::theme;
use crate::widgets::number::{self, Hints};
use crate::widgets::text::TextField;
use crate::widgets::{self, IconButton, Named, color, curve, gradient};

pub enum Change {
    Value(Value),
    Trigger,
    /// Asks for a file.
    Browse,
}

pub fn editor(ui: &mut Ui, input: &InputDef, current: &Value) -> Option<Change> {
    let (name, width) = (input.name.as_str(), ui.available_width());
    let hints = Hints { range: input.range, unit: input.unit.as_deref() };
    let mut value = current.clone();
    let changed = match (&mut value, &input.choices, input.usage) {
        (Value::Bool(_), _, Usage::Trigger) => {
            return ui
                .add_sized([width, theme::ROW], egui::Button::new("Trigger"))
                .named(name)
                .clicked()
                .then_some(Change::Trigger);
        }
        (Value::Bool(on), ..) => switch(ui, name, on),
        (Value::Int(number), Some(choices), _) => widgets::choice(
            ui,
            name,
            number,
            choices.members.iter().map(|(name, number)| (name.as_str(), *number)),
            width,
        ),
        (Value::Int(number), ..) => number::field(ui, name, number, hints, width).changed(),
        (Value::Float(number), ..) => number::field(ui, name, number, hints, width).changed(),
        (Value::Vector4(rgba), _, Usage::Color) => color::swatch(ui, name, rgba),
        (Value::Vector2(vector), ..) => number::vector(ui, name, vector.as_mut(), hints),
        (Value::Vector3(vector), ..) => number::vector(ui, name, vector.as_mut(), hints),
        (Value::Vector4(vector), ..) => number::vector(ui, name, vector.as_mut(), hints),
        (Value::Int2(vector), ..) => number::vector(ui, name, vector.as_mut(), hints),
        (Value::Int3(vector), ..) => number::vector(ui, name, vector.as_mut(), hints),
        (Value::String(path), _, Usage::File) => return file(ui, name, path),
        (Value::String(text), _, usage) => {
            let field = TextField {
                name,
                multiline: usage == Usage::Multiline || text.contains('\n'),
                ..TextField::default()
            };
            return field.show(ui, text).map(text_change);
        }
        (Value::Gradient(old), ..) => {
            return gradient::editor(ui, name, old)
                .map(|new| Change::Value(Value::Gradient(Arc::new(new))));
        }
        (Value::Curve(old), ..) => {
            return curve::editor(ui, name, old)
                .map(|new| Change::Value(Value::Curve(Arc::new(new))));
        }
        _ => return json(ui, input, current),
    };
    (changed && value != *current).then_some(Change::Value(value))
}

fn text_change(text: String) -> Change {
    Change::Value(Value::String(text.into()))
}

fn switch(ui: &mut Ui, name: &str, on: &mut bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(28.0, theme::ROW), Sense::click());
    *on ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *on, name));
    let track = rect.shrink2(vec2(0.0, 3.0));
    let (fill, knob, side) = match *on {
        true => (theme::ACCENT, theme::STRONG, 6.0),
        false => (ui.style().interact(&response).bg_fill, theme::WEAK, -6.0),
    };
    ui.painter().rect_filled(track, 8, fill);
    ui.painter().circle_filled(track.center() + vec2(side, 0.0), 5.5, knob);
    response.clicked()
}

fn file(ui: &mut Ui, name: &str, path: &str) -> Option<Change> {
    let row = |ui: &mut Ui| {
        let browse =
            ui.add(IconButton::new(icons::FOLDER_OPEN, &format!("Browse for {name}"))).clicked();
        let typed = TextField { name, hint: "No file", ..TextField::default() }.show(ui, path);
        typed.map(text_change).or(browse.then_some(Change::Browse))
    };
    ui.horizontal(|ui| widgets::from_right(ui, row)).inner
}

/// Lists and matrices are typed as the JSON that `setInput` takes.
fn json(ui: &mut Ui, input: &InputDef, current: &Value) -> Option<Change> {
    let typed = TextField { name: &input.name, ..TextField::default() }
        .show(ui, &input.encode_as(current, Style::Plain).to_string())?;
    let parsed = serde_json::from_str(&typed)
        .map_err(|error| format!("{} takes a list such as [1, 2, 3]: {error}.", input.name));
    let value = parsed.and_then(|json| input.decode(&json).map_err(|error| error.to_string()));
    value.map(Change::Value).map_err(|why| widgets::refuse(ui.ctx(), why)).ok()
}
