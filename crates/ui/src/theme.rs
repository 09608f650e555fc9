//! Colours and sizes: a neutral dark ground on which only types, states and the picture have colour.

use egui::{
    Color32, CornerRadius, FontId, Margin, Shadow, Stroke, TextStyle, Theme, Visuals, vec2,
};
use egui_phosphor::regular as icons;
use tiller_eval::Severity;
use tiller_graph::Type;

use crate::fonts;

/// The app bar, tab bars and the gaps between panels.
pub const CHROME: Color32 = Color32::from_rgb(15, 16, 19);
/// The ground of the canvas, the output view and the timeline's lanes.
pub const WELL: Color32 = Color32::from_rgb(21, 22, 26);
pub const PANEL: Color32 = Color32::from_rgb(28, 30, 35);
pub const FIELD: Color32 = Color32::from_rgb(41, 44, 51);
pub const FIELD_HOVERED: Color32 = Color32::from_rgb(53, 57, 66);
pub const LINE: Color32 = Color32::from_rgb(44, 47, 54);
pub const STRONG: Color32 = Color32::from_rgb(240, 242, 246);
pub const TEXT: Color32 = Color32::from_rgb(204, 208, 217);
pub const WEAK: Color32 = Color32::from_rgb(141, 147, 160);
pub const FAINT: Color32 = Color32::from_rgb(92, 97, 109);
pub const ACCENT: Color32 = Color32::from_rgb(104, 164, 255);
pub const ACCENT_FILL: Color32 = Color32::from_rgb(45, 71, 112);
pub const KEYFRAME: Color32 = Color32::from_rgb(255, 176, 74);
pub const WARNING: Color32 = Color32::from_rgb(240, 196, 84);
pub const ERROR: Color32 = Color32::from_rgb(255, 108, 108);
pub const AGENT_BUSY: Color32 = Color32::from_rgb(240, 72, 226);
pub const AGENT_READY: Color32 = Color32::from_rgb(84, 214, 132);

/// The colours of a vector's X, Y, Z and W.
pub const COMPONENTS: [Color32; 4] = [
    Color32::from_rgb(240, 116, 116),
    Color32::from_rgb(126, 208, 124),
    Color32::from_rgb(112, 164, 250),
    Color32::from_rgb(190, 194, 204),
];

/// The height of a field, a button or a row of a list.
pub const ROW: f32 = 22.0;
pub const RADIUS: u8 = 4;

/// The colour of the wires and pins that carry a type.
pub fn type_color(ty: Type) -> Color32 {
    use Type::*;
    match ty {
        Float | Int | Bool | FloatList | IntList | Curve => Color32::from_rgb(156, 166, 184),
        Vector2 | Vector3 | Vector4 | Int2 | Int3 | Matrix | Vector4List => {
            Color32::from_rgb(132, 152, 240)
        }
        String | StringList => Color32::from_rgb(142, 200, 110),
        Command => Color32::from_rgb(62, 196, 202),
        Texture | TextureReference => Color32::from_rgb(184, 128, 240),
        Mesh | Scene => Color32::from_rgb(238, 156, 88),
        Points | PointList | Force => Color32::from_rgb(238, 112, 132),
        Gradient | Material | Camera | Field => Color32::from_rgb(222, 198, 100),
        Unknown => FAINT,
    }
}

/// Gives a context Tiller's fonts and look.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts::definitions());
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(12.5)),
            (TextStyle::Button, FontId::proportional(12.5)),
            (TextStyle::Heading, fonts::bold(15.0)),
            (TextStyle::Monospace, FontId::monospace(11.5)),
        ]
        .into();
        style.visuals = visuals();
        // Every frame of a transition is a redraw, and a layout made on demand would catch it half way.
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.4;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 4.0);
        spacing.button_padding = vec2(8.0, 3.0);
        spacing.interact_size = vec2(ROW, ROW);
        spacing.menu_margin = Margin::same(6);
        spacing.window_margin = Margin::same(6);
        spacing.tooltip_width = 340.0;
        spacing.combo_height = 360.0;
        spacing.slider_width = 200.0;
    });
}

fn visuals() -> Visuals {
    let shadow =
        Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(120) };
    let mut visuals = Visuals {
        weak_text_color: Some(WEAK),
        hyperlink_color: ACCENT,
        extreme_bg_color: WELL,
        text_edit_bg_color: Some(FIELD),
        warn_fg_color: WARNING,
        error_fg_color: ERROR,
        panel_fill: PANEL,
        window_fill: Color32::from_rgb(32, 34, 40),
        window_stroke: Stroke::new(1.0, FIELD_HOVERED),
        window_corner_radius: CornerRadius::same(8),
        menu_corner_radius: CornerRadius::same(6),
        window_shadow: shadow,
        popup_shadow: shadow,
        ..Visuals::dark()
    };
    visuals.selection.bg_fill = ACCENT_FILL;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT.lerp_to_gamma(STRONG, 0.35));
    // A blinking cursor would redraw an idle window twice a second.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, FIELD, TEXT),
        (&mut widgets.hovered, FIELD_HOVERED, STRONG),
        (&mut widgets.active, FIELD_HOVERED, STRONG),
        (&mut widgets.open, FIELD_HOVERED, STRONG),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::NONE;
        state.fg_stroke = Stroke::new(1.2, text);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    visuals
}

/// Flat tabs on the chrome, the active one joined to its panel.
pub fn dock(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.separator.width = 3.0;
    dock.separator.extra = 90.0;
    dock.separator.color_idle = CHROME;
    dock.separator.color_hovered = ACCENT_FILL;
    dock.separator.color_dragged = ACCENT;
    dock.tab_bar.bg_fill = CHROME;
    dock.tab_bar.height = 26.0;
    dock.tab_bar.hline_color = Color32::TRANSPARENT;
    dock.tab_bar.corner_radius = CornerRadius::ZERO;
    dock.overlay.selection_color = ACCENT.gamma_multiply(0.25);
    let tab = &mut dock.tab;
    tab.minimum_width = Some(72.0);
    tab.tab_body.inner_margin = Margin::ZERO;
    tab.tab_body.stroke = Stroke::NONE;
    tab.tab_body.corner_radius = CornerRadius::ZERO;
    tab.tab_body.bg_fill = PANEL;
    for (state, fill, text) in [
        (&mut tab.active, PANEL, TEXT),
        (&mut tab.active_with_kb_focus, PANEL, TEXT),
        (&mut tab.focused, PANEL, STRONG),
        (&mut tab.focused_with_kb_focus, PANEL, STRONG),
        (&mut tab.inactive, CHROME, WEAK),
        (&mut tab.inactive_with_kb_focus, CHROME, TEXT),
        (&mut tab.hovered, PANEL, STRONG),
    ] {
        state.bg_fill = fill;
        state.text_color = text;
        state.outline_color = Color32::TRANSPARENT;
        state.corner_radius = CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 };
    }
    dock
}

/// The icon and colour of an operator's status.
pub fn severity(severity: Severity) -> (&'static str, Color32) {
    match severity {
        Severity::Notice => (icons::INFO, ACCENT),
        Severity::Warning => (icons::WARNING, WARNING),
        Severity::Error => (icons::WARNING_CIRCLE, ERROR),
    }
}
