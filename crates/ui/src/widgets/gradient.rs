//! A gradient bar with stops: click to add one, drag to move it, right-click to remove it.

use egui::{Mesh, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use egui_phosphor::regular as icons;
use tiller_graph::{Gradient, GradientInterpolation, GradientStep};

use super::color::{swatch, to_color32};
use super::{IconButton, Named, checkerboard, choice, from_right};
use crate::theme;

const STOP_WIDTH: f32 = 10.0;

/// Returns the gradient as edited, if it was.
pub fn editor(ui: &mut Ui, name: &str, gradient: &Gradient) -> Option<Gradient> {
    let id = ui.id().with(name);
    let mut steps = gradient.steps().to_vec();
    let mut interpolation = gradient.interpolation();
    let mut current =
        ui.data(|data| data.get_temp::<usize>(id)).unwrap_or(0).min(steps.len().saturating_sub(1));
    let mut removed = None;

    let (area, bar) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW + 2.0), Sense::DRAG);
    let bar = bar.named(name);
    let rect = area.shrink2(vec2(STOP_WIDTH / 2.0, 2.0));
    let position_at = |x: f32| ((x - rect.left()) / rect.width()).clamp(0.0, 1.0);
    let reach =
        |step: &GradientStep, x: f32| (rect.left() + step.position * rect.width() - x).abs();
    let (pressed, origin) =
        ui.input(|input| (input.pointer.any_pressed(), input.pointer.press_origin()));
    if let Some(x) =
        origin.filter(|_| pressed && bar.is_pointer_button_down_on()).map(|origin| origin.x)
    {
        let nearest =
            (0..steps.len()).min_by(|&a, &b| reach(&steps[a], x).total_cmp(&reach(&steps[b], x)));
        match (
            nearest.filter(|&index| reach(&steps[index], x) <= STOP_WIDTH),
            ui.input(|input| input.pointer.primary_down()),
        ) {
            (Some(index), true) => current = index,
            (Some(index), false) => removed = Some(index),
            (None, true) => {
                current = steps.partition_point(|step| step.position < position_at(x));
                steps.insert(
                    current,
                    GradientStep {
                        position: position_at(x),
                        color: gradient.sample(position_at(x)),
                    },
                );
            }
            (None, false) => {}
        }
    }
    if let Some(pointer) =
        bar.interact_pointer_pos().filter(|_| bar.dragged_by(egui::PointerButton::Primary))
        && current < steps.len()
    {
        let moved = GradientStep {
            position: (position_at(pointer.x) * 1000.0).round() / 1000.0,
            ..steps.remove(current)
        };
        current = steps.partition_point(|step| step.position < moved.position);
        steps.insert(current, moved);
    }
    paint(ui, rect, gradient, current);

    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            let label = format!("Remove {name} stop");
            if ui.add_enabled(steps.len() > 1, IconButton::new(icons::TRASH, &label)).clicked() {
                removed = Some(current);
            }
            choice(
                ui,
                &format!("{name} interpolation"),
                &mut interpolation,
                GradientInterpolation::NAMES,
                84.0,
            );
            if let Some(step) = steps.get_mut(current) {
                swatch(ui, &format!("{name} stop"), &mut step.color);
            }
        });
    });
    if let Some(index) = removed.filter(|_| steps.len() > 1) {
        steps.remove(index);
    }
    ui.data_mut(|data| data.insert_temp(id, current));
    (steps != gradient.steps() || interpolation != gradient.interpolation())
        .then(|| Gradient::new(interpolation, steps))
}

fn paint(ui: &Ui, rect: Rect, gradient: &Gradient, current: usize) {
    let painter = ui.painter();
    checkerboard(painter, rect, rect.height() / 4.0);
    let mut mesh = Mesh::default();
    let columns = (rect.width() / 2.0).max(1.0) as u32;
    for column in 0..=columns {
        let position = column as f32 / columns as f32;
        for y in [rect.top(), rect.bottom()] {
            mesh.colored_vertex(
                pos2(rect.left() + position * rect.width(), y),
                to_color32(gradient.sample(position)),
            );
        }
    }
    (0..columns * 2).for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
    painter.add(mesh);
    for (index, step) in gradient.steps().iter().enumerate() {
        let center =
            pos2(rect.left() + step.position.clamp(0.0, 1.0) * rect.width(), rect.center().y);
        let stop = Rect::from_center_size(center, vec2(STOP_WIDTH - 1.0, rect.height() + 3.0));
        let outline = Stroke::new(1.5, if index == current { theme::STRONG } else { theme::WEAK });
        painter.rect_stroke(stop, 3, Stroke::new(1.0, theme::CHROME), StrokeKind::Outside);
        painter.rect(stop, 3, to_color32(step.color.with_w(1.0)), outline, StrokeKind::Inside);
    }
}
