//! Controls that know nothing of the engine: each edits a plain value and reports whether it changed.

pub mod color;
pub mod curve;
pub mod gradient;
pub mod number;
pub mod text;

use egui::{
    Align2, Color32, Context, Event, FontId, Id, MouseWheelUnit, Painter, Pos2, Rect, Response,
    RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType,
};

use crate::{fonts, theme};

const REFUSAL: &str = "refusal";

/// Gives a widget the name by which `getUiState` and tests know it.
pub trait Named: Sized {
    fn named(self, name: &str) -> Self;
}

impl Named for Response {
    fn named(self, name: &str) -> Self {
        self.ctx.accesskit_node_builder(self.id, |node| node.set_label(name));
        self
    }
}

/// Has the person told why what they typed was not taken.
pub fn refuse(ctx: &Context, why: String) {
    ctx.data_mut(|data| data.insert_temp(Id::new(REFUSAL), why));
}

/// What [`refuse`] was last given, once.
pub fn take_refusal(ctx: &Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp(Id::new(REFUSAL)))
}

/// A frameless button that shows an icon. Its name is its tooltip.
pub struct IconButton<'a> {
    icon: &'a str,
    name: &'a str,
    hint: Option<String>,
    lit: Option<bool>,
    color: Color32,
    lit_color: Color32,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: &'a str, name: &'a str) -> Self {
        Self { icon, name, hint: None, lit: None, color: theme::WEAK, lit_color: theme::ACCENT }
    }

    /// Makes it a toggle, solid and coloured while on.
    pub fn lit(self, lit: bool) -> Self {
        Self { lit: Some(lit), ..self }
    }

    pub fn colors(self, color: Color32, lit_color: Color32) -> Self {
        Self { color, lit_color, ..self }
    }

    /// A tooltip that says more than the name.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl egui::Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(theme::ROW), Sense::CLICK);
        response.widget_info(|| WidgetInfo {
            selected: self.lit,
            ..WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), self.name)
        });
        if response.hovered() {
            ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD);
        }
        let (font, color) = match self.lit {
            Some(true) => (fonts::solid_icons(14.0), self.lit_color),
            _ if response.hovered() => (fonts::icons(14.0), theme::STRONG),
            _ => (fonts::icons(14.0), self.color),
        };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, self.icon, font, color);
        response.on_hover_text(self.hint.as_deref().unwrap_or(self.name))
    }
}

/// An icon to put in a label or button.
pub fn icon(icon: &str, color: Color32) -> RichText {
    RichText::new(icon).font(fonts::icons(14.0)).color(color)
}

/// A full-width row of a list, for the caller to paint on.
pub fn list_row(ui: &mut Ui, name: &str, height: f32, selected: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(Vec2::new(ui.available_width(), height), Sense::CLICK);
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, selected, name));
    if selected || response.hovered() {
        ui.painter().rect_filled(
            rect,
            theme::RADIUS,
            if selected { theme::ACCENT_FILL } else { theme::FIELD },
        );
    }
    response
}

/// Paints one line of text, cut short with an ellipsis past `width`, and returns where it went.
pub fn paint_line(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    // No line shows more, and a user's text can be megabytes long.
    let text = text.chars().take(400).collect();
    let mut job = egui::text::LayoutJob::simple_singleline(text, font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
    let galley = painter.layout_job(job);
    let rect = align.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// What a panel says in its middle while it has nothing to show.
pub fn empty_state(ui: &Ui, rect: Rect, icon: &str, message: &str) {
    let painter = ui.painter_at(rect);
    painter.text(
        rect.center() - Vec2::Y * 4.0,
        Align2::CENTER_BOTTOM,
        icon,
        fonts::icons(26.0),
        theme::FAINT,
    );
    let mut job = egui::text::LayoutJob::simple(
        message.into(),
        FontId::proportional(12.5),
        theme::WEAK,
        rect.width().min(420.0) - 32.0,
    );
    job.halign = egui::Align::Center;
    painter.galley(rect.center() + Vec2::Y * 4.0, painter.layout_job(job), theme::WEAK);
}

/// The area that a drag is selecting.
pub fn selection_box(painter: &Painter, area: Rect) {
    let fill = theme::ACCENT.gamma_multiply(0.1);
    painter.rect(area, 2, fill, (1.0, theme::ACCENT), egui::StrokeKind::Inside);
}

/// The pattern that shows through what is transparent.
pub fn checkerboard(painter: &Painter, rect: Rect, cell: f32) {
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(rect, Color32::from_gray(46));
    let cells = (rect.size() / cell).ceil();
    for row in 0..cells.y as usize {
        for column in (row % 2..cells.x as usize).step_by(2) {
            let corner = rect.min + Vec2::new(column as f32, row as f32) * cell;
            mesh.add_colored_rect(
                Rect::from_min_size(corner, Vec2::splat(cell)).intersect(rect),
                Color32::from_gray(64),
            );
        }
    }
    painter.add(mesh);
}

/// A strip of controls along the top of a panel.
pub fn toolbar<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 4));
    let bar = egui::Panel::top(ui.id().with("toolbar"))
        .frame(frame)
        .resizable(false)
        .show_separator_line(false);
    bar.exact_size(theme::ROW + 8.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal_centered(contents).inner
        })
        .inner
}

/// Lays `contents` out from the right end of a row.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), contents).inner
}

/// What the wheel and the trackpad ask of a view in this pass.
#[derive(Clone, Copy)]
pub struct Wheel {
    pub zoom: f32,
    pub pan: Vec2,
}

const ZOOM_PER_NOTCH: f32 = 1.15;
const POINTS_PER_NOTCH: f32 = 40.0;

impl Wheel {
    /// Both as notches of a wheel, up being positive.
    pub fn steps(self) -> f32 {
        self.zoom.log(ZOOM_PER_NOTCH) + self.pan.y / POINTS_PER_NOTCH
    }
}

/// A wheel zooms, and pans sideways with Shift; two fingers pan, and zoom with a pinch or with Ctrl.
pub fn wheel(ui: &Ui) -> Wheel {
    let mut wheel = Wheel { zoom: 1.0, pan: Vec2::ZERO };
    ui.input(|input| {
        for event in &input.events {
            match *event {
                Event::Zoom(factor) => wheel.zoom *= factor,
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                    if modifiers.command =>
                {
                    wheel.zoom *= ZOOM_PER_NOTCH.powf(delta.y / POINTS_PER_NOTCH);
                }
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => wheel.pan += delta,
                Event::MouseWheel { delta, modifiers, .. } if modifiers.shift => {
                    wheel.pan.x += (delta.x + delta.y) * POINTS_PER_NOTCH
                }
                Event::MouseWheel { delta, .. } => {
                    wheel.zoom *= ZOOM_PER_NOTCH.powf(delta.y);
                    wheel.pan.x += delta.x * POINTS_PER_NOTCH;
                }
                _ => {}
            }
        }
    });
    wheel
}

/// A drop-down list. Returns whether another member was chosen.
pub fn choice<'a, T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    members: impl IntoIterator<Item = (&'a str, T)> + Clone,
    width: f32,
) -> bool {
    let before = *value;
    let shown = members
        .clone()
        .into_iter()
        .find(|member| member.1 == before)
        .map_or("Custom", |member| member.0);
    let caret = |ui: &Ui, rect: Rect, _: &egui::style::WidgetVisuals, _| {
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            egui_phosphor::regular::CARET_DOWN,
            fonts::icons(11.0),
            theme::WEAK,
        );
    };
    let list = egui::ComboBox::from_id_salt(name)
        .selected_text(shown)
        .width(width)
        .truncate()
        .icon(caret)
        .show_ui(ui, |ui| {
            for (label, member) in members {
                ui.selectable_value(value, member, label);
            }
        });
    list.response.named(name);
    *value != before
}
