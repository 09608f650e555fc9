//! The curve view: each track fills the height, and its components share a scale.

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use tiller_graph::{Curve, Interpolation, Key};
use tiller_protocol::SetKeyframe;

use super::Track;
use super::axis::Axis;
use super::keys::{KeyRef, Keys};
use crate::editor::Editor;
use crate::theme;
use crate::widgets::number::{self, COMPONENT_NAMES};
use crate::widgets::{Named, curve};

const MARGIN: f32 = 17.0;
/// More curves than this cannot be told apart; selecting operators picks among them.
const MOST_TRACKS: usize = 16;
const TANGENT_LENGTH: f32 = 38.0;

/// The span of values on show.
#[derive(Clone, Copy)]
struct Values {
    low: f64,
    high: f64,
}

struct Plot<'a> {
    axis: &'a Axis,
    values: Values,
    rect: Rect,
}

/// Draws the tracks' curves over the whole of `ui`, and returns where their keys are.
pub fn show(
    ui: &Ui,
    editor: &mut Editor,
    axis: &Axis,
    keys: &mut Keys,
    tracks: &[Track],
) -> Vec<(KeyRef, Pos2)> {
    let mut placed = Vec::new();
    let labelled =
        keys.selected.iter().map(|key| key.at).min().or(tracks.first().map(Track::target));
    for track in tracks.iter().take(MOST_TRACKS) {
        // The scale fits the keys, but stays put under a drag.
        let id = ui.id().with((track.child.id, track.input.id));
        let held = ui.dragged_id().and_then(|_| ui.data(|data| data.get_temp::<Values>(id)));
        let plot = Plot {
            axis,
            values: held.unwrap_or_else(|| Values::fitting(track)),
            rect: ui.max_rect(),
        };
        ui.data_mut(|data| data.insert_temp(id, plot.values));
        if labelled == Some(track.target()) {
            plot.scale(ui);
        }
        for (component, curve) in
            track.animation.curves.iter().enumerate().take(COMPONENT_NAMES.len())
        {
            placed.extend(plot.curve(ui, editor, keys, track, component, curve));
        }
    }
    placed
}

impl Values {
    fn fitting(track: &Track) -> Self {
        let keys = track.animation.curves.iter().flat_map(Curve::keys);
        let (low, high) = keys.fold((f64::MAX, f64::MIN), |(low, high), key| {
            (low.min(key.value), high.max(key.value))
        });
        if high - low > 1e-6 {
            Self { low, high }
        } else {
            Self { low: low.min(1e30) - 0.5, high: high.max(-1e30) + 0.5 }
        }
    }
}

impl Plot<'_> {
    fn value_per_point(&self) -> f64 {
        (self.values.high - self.values.low)
            / f64::from((self.rect.height() - 2.0 * MARGIN).max(1.0))
    }

    fn y(&self, value: f64) -> f32 {
        self.rect.bottom() - MARGIN - ((value - self.values.low) / self.value_per_point()) as f32
    }

    fn scale(&self, ui: &Ui) {
        for value in [self.values.low, self.values.high] {
            let y = self.y(value).round() + 0.5;
            ui.painter().hline(self.rect.x_range(), y, Stroke::new(1.0, theme::PANEL));
            ui.painter().text(
                pos2(self.rect.right() - 6.0, y - 2.0),
                Align2::RIGHT_BOTTOM,
                number::format(value),
                FontId::proportional(10.5),
                theme::WEAK,
            );
        }
    }

    fn curve(
        &self,
        ui: &Ui,
        editor: &mut Editor,
        keys: &mut Keys,
        track: &Track,
        component: usize,
        curve: &Curve,
    ) -> Vec<(KeyRef, Pos2)> {
        let (document, at) = (editor.document, track.target());
        let (color, name) = match track.animation.curves.len() {
            1 => (theme::KEYFRAME, track.name.clone()),
            _ => (
                theme::COMPONENTS[component],
                format!("{}.{}", track.name, COMPONENT_NAMES[component]),
            ),
        };
        let preview = keys.preview(at, component, curve);
        let shape = preview.as_ref().unwrap_or(curve);
        let y_at = |x| self.y(shape.sample(document.secs_to_bars(self.axis.secs(x))));
        curve::plot(
            ui.painter(),
            self.rect.x_range(),
            Stroke::new(1.5, color.gamma_multiply(0.85)),
            y_at,
        );

        let place = |key: &Key| {
            let reference = KeyRef { at, component: Some(component), bars: key.time };
            (
                reference,
                pos2(self.axis.x(document.bars_to_secs(keys.bars(reference))), self.y(key.value)),
            )
        };
        let points: Vec<_> = curve.keys().iter().map(place).collect();
        for (index, (reference, center)) in keys.spaced(&points, self.rect) {
            let (key, name) = (&curve.keys()[index], format!("{name} key {}", index + 1));
            let is_shaped = !matches!(
                key.outgoing.interpolation,
                Interpolation::Constant | Interpolation::Linear
            );
            if is_shaped && keys.selected.contains(&reference) {
                for (side, direction) in [("in", -1.0), ("out", 1.0)] {
                    let along =
                        vec2(direction, y_at(center.x + direction) - y_at(center.x)).normalized();
                    let angle = self.tangent(
                        ui,
                        editor,
                        &format!("{name} {side}"),
                        [center, center + along * TANGENT_LENGTH],
                        color,
                    );
                    // Alt breaks the pair.
                    let moves = |which| {
                        angle.filter(|_| which == side || !ui.input(|input| input.modifiers.alt))
                    };
                    if angle.is_some() {
                        editor.call(SetKeyframe {
                            in_tangent_angle: moves("in"),
                            out_tangent_angle: moves("out"),
                            ..reference.set(component, key.value)
                        });
                    }
                }
            }
            let handle = keys.handle(ui, editor, self.axis, (reference, &name), center, color);
            if handle.drag_started() {
                ui.data_mut(|data| data.insert_temp(handle.id, key.value));
            }
            if let Some((dragged, from)) =
                handle.total_drag_delta().zip(ui.data(|data| data.get_temp::<f64>(handle.id)))
            {
                let value = if dragged.y.abs() < 4.0 {
                    from
                } else {
                    self.rounded(from - f64::from(dragged.y) * self.value_per_point())
                };
                if value != key.value {
                    editor.call(reference.set(component, value));
                }
            }
        }
        points
    }

    /// A value with no more digits than the pointer can aim at.
    fn rounded(&self, value: f64) -> f64 {
        let slack = self.value_per_point() / 2.0;
        egui::emath::smart_aim::best_in_range_f64(value - slack, value + slack)
    }

    /// A tangent's handle. Returns the angle that it is dragged to.
    fn tangent(
        &self,
        ui: &Ui,
        editor: &Editor,
        name: &str,
        [key, tip]: [Pos2; 2],
        color: Color32,
    ) -> Option<f64> {
        let handle = ui
            .interact(
                Rect::from_center_size(tip, vec2(11.0, 11.0)),
                ui.id().with(name),
                Sense::DRAG,
            )
            .named(name);
        ui.painter().line_segment([key, tip], Stroke::new(1.0, theme::WEAK));
        ui.painter().circle_filled(tip, 3.0, if handle.hovered() { theme::STRONG } else { color });
        let offset =
            handle.interact_pointer_pos().filter(|_| handle.drag_delta() != egui::Vec2::ZERO)?
                - key;
        let side = (tip.x - key.x).signum();
        let run =
            editor.document.secs_to_bars(self.axis.duration((offset.x * side).max(2.0) * side));
        Some((-f64::from(offset.y) * self.value_per_point() / run).atan())
    }
}
