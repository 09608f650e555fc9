//! Curves: their plot, their keys, and a small editor for inputs that hold one.

use egui::emath::RectTransform;
use egui::{Color32, Painter, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use tiller_graph::{Curve, Interpolation, Key};

use super::Named;
use crate::theme;

const HEIGHT: f32 = 96.0;

/// Draws `y_at` across a span of the screen.
pub fn plot(painter: &Painter, span: Rangef, stroke: Stroke, y_at: impl Fn(f32) -> f32) {
    let limits = painter.clip_rect().y_range().expand(1000.0);
    let xs = (0..=(span.span() / 2.0) as usize).map(|step| span.min + step as f32 * 2.0);
    painter.line(
        xs.map(|x| pos2(x, limits.clamp(y_at(x)))).filter(|point| point.is_finite()).collect(),
        stroke,
    );
}

pub fn diamond(painter: &Painter, center: Pos2, color: Color32) {
    let corners = [vec2(0.0, -5.5), vec2(5.5, 0.0), vec2(0.0, 5.5), vec2(-5.5, 0.0)]
        .map(|corner| center + corner);
    painter.add(Shape::convex_polygon(corners.into(), color, Stroke::new(1.0, theme::WELL)));
}

/// Drag a key, double-click to add one, right-click one for its interpolation. Returns the curve as edited, if it was.
pub fn editor(ui: &mut Ui, name: &str, curve: &Curve) -> Option<Curve> {
    let (rect, ground) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    let ground = ground.named(name).on_hover_text("Double-click to add a key");
    let point = |key: &Key| pos2(key.time as f32, key.value as f32);
    // The frame stays put under a drag.
    let fitted =
        curve.keys().iter().fold(Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), |frame, key| {
            frame.union(Rect::from_pos(point(key)))
        });
    let held = ui
        .data(|data| data.get_temp::<Rect>(ground.id))
        .filter(|_| ui.input(|input| input.pointer.any_down()));
    let frame = held.unwrap_or(fitted);
    ui.data_mut(|data| data.insert_temp(ground.id, frame));
    let inner = rect.shrink(9.0);
    let to_screen =
        RectTransform::from_to(frame, Rect::from_min_max(inner.left_bottom(), inner.right_top()));
    let key_at = |pointer: Pos2, like: Key| {
        let at = to_screen.inverse().transform_pos(pointer);
        Key { time: Key::snap(at.x.into()), value: Key::snap(at.y.into()), ..like }
    };

    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::RADIUS, theme::WELL);
    for level in [0.0, 1.0] {
        painter.hline(
            rect.x_range(),
            (to_screen * pos2(0.0, level)).y,
            Stroke::new(1.0, theme::LINE),
        );
    }
    plot(&painter, rect.x_range(), Stroke::new(1.5, theme::ACCENT), |x| {
        (to_screen * pos2(0.0, curve.sample((to_screen.inverse() * pos2(x, 0.0)).x.into()) as f32))
            .y
    });

    let mut edited = curve.clone();
    for (index, key) in curve.keys().iter().enumerate() {
        let center = to_screen * point(key);
        let handle = ui.interact(
            Rect::from_center_size(center, vec2(14.0, 14.0)),
            ground.id.with(index),
            Sense::CLICK | Sense::DRAG,
        );
        let handle = handle.named(&format!("{name} key {}", index + 1));
        diamond(
            &painter,
            center,
            if handle.hovered() || handle.dragged() { theme::STRONG } else { theme::KEYFRAME },
        );
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let [before, after] =
                curve.neighbours(key.time).map(|neighbour| neighbour.map(|key| key.time));
            let moved = key_at(rect.clamp(pointer), *key);
            let time = moved
                .time
                .max(before.map_or(f64::MIN, |time| time + 1e-4))
                .min(after.map_or(f64::MAX, |time| time - 1e-4));
            edited.set_key(key.time, None);
            edited.set_key(time, Some(moved));
        }
        handle.context_menu(|ui| {
            for (label, interpolation) in
                Interpolation::NAMES.into_iter().filter(|member| member.1 != Interpolation::Tangent)
            {
                if ui.selectable_label(key.outgoing.interpolation == interpolation, label).clicked()
                {
                    edited.set_key(key.time, Some(Key::new(key.time, key.value, interpolation)));
                }
            }
            ui.separator();
            if ui.add_enabled(curve.keys().len() > 1, egui::Button::new("Remove key")).clicked() {
                edited.set_key(key.time, None);
            }
        });
    }
    if let Some(pointer) = ground.interact_pointer_pos().filter(|_| ground.double_clicked()) {
        let key = key_at(pointer, Key::new(0.0, 0.0, Interpolation::Smooth));
        edited.set_key(key.time, Some(key));
    }
    (edited != *curve).then_some(edited)
}
