//! Paints a diagram. Only what is on screen costs anything, and detail drops away as the view zooms out.

use std::time::Duration;

use egui::epaint::CubicBezierShape;
use egui::{
    Align2, Color32, CornerRadius, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind,
    Vec2, pos2, vec2,
};
use egui_phosphor::regular as icons;
use tiller_graph::Type;
use tiller_graph::canvas::{OPERATOR_HEIGHT, OPERATOR_WIDTH, THUMBNAIL_HEIGHT};

use super::camera::Camera;
use super::diagram::{Diagram, Hit, Link, PinRef};
use super::node::{Kind, Node, Pin};
use crate::editor::Editor;
use crate::pictures::{Content, Order, Place};
use crate::widgets::{checkerboard, paint_line};
use crate::{fonts, theme};

/// Below this zoom operators are plain blocks.
pub const DETAIL_SCALE: f32 = 0.4;
const CAPTION_SCALE: f32 = 0.7;
const THUMBNAIL: Vec2 = vec2(OPERATOR_WIDTH - 12.0, THUMBNAIL_HEIGHT - 8.0);
const THUMBNAIL_PIXELS: glam::UVec2 = glam::UVec2::new(256, 144);
/// How long an operator glows after a client changed it.
const GLOW: Duration = Duration::from_millis(1500);

pub struct Scene<'a> {
    pub painter: &'a Painter,
    pub camera: Camera,
    pub diagram: &'a Diagram,
    pub hover: Option<Hit>,
}

impl Scene<'_> {
    pub fn paint(&self, editor: &mut Editor, is_lifted: impl Fn(&Link) -> bool) {
        self.grid();
        let view = self.camera.visible().expand(THUMBNAIL.y + 16.0);
        let visible: Vec<_> = self
            .diagram
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| view.intersects(self.diagram.rect(node)))
            .collect();
        let detailed = self.camera.scale >= DETAIL_SCALE;
        if detailed {
            visible.iter().for_each(|(_, node)| self.thumbnail(editor, node, &visible));
        }
        self.painter.extend(
            self.diagram
                .links
                .iter()
                .filter(|link| !is_lifted(link))
                .filter_map(|link| self.link(link)),
        );

        let mut blocks = Mesh::default();
        let mut glows = false;
        for &(index, node) in &visible {
            let glow = editor
                .changed_by_client(node.id)
                .map_or(0.0, |ago| 1.0 - ago.div_duration_f32(GLOW))
                .max(0.0);
            glows |= glow > 0.0;
            if detailed {
                self.node(editor, index, node, glow);
            } else {
                let color = if node.selected {
                    theme::STRONG
                } else {
                    theme::WELL.lerp_to_gamma(node.color(), 0.55)
                };
                let rect = self.camera.project_rect(self.diagram.rect(node));
                blocks.add_colored_rect(
                    rect.union(Rect::from_min_size(rect.min, Vec2::ONE)),
                    color.lerp_to_gamma(theme::AGENT_BUSY, glow),
                );
            }
        }
        self.painter.add(blocks);
        if glows {
            self.painter.ctx().request_repaint_after(Duration::from_millis(50));
        }
    }

    fn grid(&self) {
        self.painter.rect_filled(self.camera.screen, 0, theme::WELL);
        let natural = OPERATOR_HEIGHT * self.camera.scale;
        let step = natural * (28.0 / natural).log2().ceil().exp2();
        let screen = self.camera.screen;
        let origin = self.camera.project(Pos2::ZERO) - screen.min;
        let first = screen.min + vec2(origin.x.rem_euclid(step), origin.y.rem_euclid(step));
        let mut dots = Mesh::default();
        for row in 0..=(screen.height() / step) as usize {
            for column in 0..=(screen.width() / step) as usize {
                let at = (first + vec2(column as f32, row as f32) * step).round();
                dots.add_colored_rect(Rect::from_min_size(at, Vec2::ONE), theme::FIELD_HOVERED);
            }
        }
        self.painter.add(dots);
    }

    fn link(&self, link: &Link) -> Option<Shape> {
        let [from, to] = self.diagram.ends(link).map(|end| self.camera.project(end));
        if !Rect::from_two_pos(from, to)
            .expand(60.0 * self.camera.scale)
            .intersects(self.camera.screen)
        {
            return None;
        }
        let lit = self.diagram.nodes[link.from.node].selected
            || self.diagram.nodes[link.to.node].selected;
        let color = theme::type_color(self.diagram.output(link.from).0.ty);
        Some(self.wire(from, to, if lit { color } else { theme::WELL.lerp_to_gamma(color, 0.7) }))
    }

    /// A wire between two points on screen.
    pub fn wire(&self, from: Pos2, to: Pos2, color: Color32) -> Shape {
        let scale = self.camera.scale;
        let stroke = Stroke::new((1.8 * scale).clamp(1.0, 5.0), color);
        if scale < DETAIL_SCALE / 2.0 {
            return Shape::line_segment([from, to], stroke);
        }
        let slack = ((to.y - from.y).abs() / 2.0).min(40.0 * scale);
        let bow = Vec2::X * ((to.x - from.x).abs() / 2.0).clamp(slack, 160.0 * scale);
        let curve = CubicBezierShape::from_points_stroke(
            [from, from + bow, to - bow, to],
            false,
            Color32::TRANSPARENT,
            stroke,
        );
        let steps = (from.distance(to) / 7.0).clamp(4.0, 32.0) as usize;
        Shape::line(
            (0..=steps).map(|step| curve.sample(step as f32 / steps as f32)).collect(),
            stroke,
        )
    }

    /// An image operator shows its result above itself, where no other operator stands.
    fn thumbnail(&self, editor: &mut Editor, node: &Node, others: &[(usize, &Node)]) {
        let output = node
            .outputs
            .first()
            .filter(|pin| pin.ty == Type::Texture && node.kind != Kind::Terminal);
        let Some(output) = output else { return };
        let room = Align2::CENTER_BOTTOM
            .anchor_size(self.diagram.rect(node).center_top() - vec2(0.0, 3.0), THUMBNAIL);
        let room = (!others.iter().any(|(_, other)| self.diagram.rect(other).intersects(room)))
            .then(|| self.camera.project_rect(room));
        let Some(room) = room.filter(|room| room.intersects(self.camera.screen)) else { return };
        let instance = editor.focus.inner(node.id);
        let order = Order {
            target: instance.output(output.slot),
            room: THUMBNAIL_PIXELS,
            transparent: true,
        };
        if let Some(Content::Image(picture)) =
            editor.pictures.want(Place::Thumbnail(instance), order)
        {
            let rect =
                Align2::CENTER_BOTTOM.align_size_within_rect(picture.fitted(room.size()), room);
            checkerboard(self.painter, rect, rect.height().max(rect.width()) / 16.0);
            picture.paint(self.painter, rect);
            self.painter.rect_stroke(rect, 0, Stroke::new(1.0, theme::LINE), StrokeKind::Outside);
        }
    }

    fn node(&self, editor: &Editor, index: usize, node: &Node, glow: f32) {
        let scale = self.camera.scale;
        let rect = self.camera.project_rect(self.diagram.rect(node));
        let child = editor.graph.child(node.id);
        let off = child.is_some_and(|child| child.bypassed || child.disabled)
            || node.kind == Kind::Placeholder;
        let color = if off { theme::FAINT } else { node.color() };
        let hovered = self.hover.is_some_and(|hit| hit.node() == index);
        let radius = CornerRadius::from(if node.kind == Kind::Terminal {
            rect.height() / 2.0
        } else {
            5.0 * scale
        });

        if glow > 0.0 {
            let halo = egui::Shadow {
                offset: [0, 0],
                blur: 14,
                spread: 3,
                color: theme::AGENT_BUSY.gamma_multiply(glow * 0.7),
            };
            self.painter.add(halo.as_shape(rect, radius));
        }
        let tint = if node.kind == Kind::Terminal { 0.06 } else { 0.16 }
            + if hovered || node.selected { 0.08 } else { 0.0 };
        let outline = match node.selected {
            true => Stroke::new(1.5, theme::STRONG),
            false => Stroke::new(1.0, theme::PANEL.lerp_to_gamma(color, 0.42)),
        };
        self.painter.rect(
            rect,
            radius,
            theme::PANEL.lerp_to_gamma(color, tint),
            outline,
            StrokeKind::Inside,
        );

        let mut right = rect.right() - 9.0 * scale;
        for (icon, color) in badges(editor, node) {
            let at = pos2(right, rect.top() + OPERATOR_HEIGHT / 2.0 * scale);
            right = self
                .painter
                .text(
                    at,
                    Align2::RIGHT_CENTER,
                    icon,
                    fonts::solid_icons(self.font_size(13.0)),
                    color,
                )
                .left()
                - 2.0 * scale;
        }
        self.labels(node, rect, right, if off { theme::WEAK } else { theme::STRONG });
        for (pin, input) in node.inputs.iter().enumerate() {
            self.pin(rect, input, self.hover == Some(Hit::Input(PinRef { node: index, pin })));
        }
        for (pin, output) in node.outputs.iter().enumerate() {
            self.pin(rect, output, self.hover == Some(Hit::Output(PinRef { node: index, pin })));
        }
    }

    /// The title with its caption, and each input after the first on a row of its own.
    fn labels(&self, node: &Node, rect: Rect, right: f32, color: Color32) {
        let scale = self.camera.scale;
        let left = rect.left() + 11.0 * scale;
        let line = |y: f32, text: &str, font: FontId, color| {
            paint_line(
                self.painter,
                pos2(left, rect.top() + y * scale),
                Align2::LEFT_CENTER,
                text,
                font,
                color,
                right - left,
            );
        };
        let captioned = scale >= CAPTION_SCALE && !node.caption.is_empty();
        let middle = node.rect.height().min(OPERATOR_HEIGHT) / 2.0;
        let size = if scale < CAPTION_SCALE { 14.5 } else { 12.0 };
        line(
            if captioned { 12.0 } else { middle },
            &node.label,
            fonts::bold(self.font_size(size)),
            color,
        );
        let rows = node.inputs.iter().skip(1).map(|pin| (pin.offset.y, &pin.name));
        for (y, text) in [(25.0, &node.caption)].into_iter().chain(rows).filter(|_| captioned) {
            line(
                y,
                text,
                FontId::proportional(self.font_size(10.0)),
                theme::WEAK.lerp_to_gamma(theme::TEXT, 0.35),
            );
        }
    }

    fn pin(&self, node: Rect, pin: &Pin, hovered: bool) {
        let center = node.min + pin.offset * self.camera.scale;
        let radius = if hovered {
            5.0
        } else if pin.wires > 0 {
            3.6
        } else {
            3.0
        } * self.camera.scale;
        let color = theme::type_color(pin.ty);
        let fill = if pin.wires > 0 || hovered { color } else { theme::WELL };
        let size = vec2(2.0, if pin.multi { 4.4 } else { 2.0 }) * radius;
        self.painter.rect(
            Rect::from_center_size(center, size),
            radius,
            fill,
            Stroke::new(1.2, color),
            StrokeKind::Inside,
        );
    }

    /// Whole sizes only, so that zooming does not fill the font atlas.
    fn font_size(&self, size: f32) -> f32 {
        (size * self.camera.scale).round().min(64.0)
    }
}

fn badges(editor: &Editor, node: &Node) -> impl Iterator<Item = (&'static str, Color32)> {
    let child = editor.graph.child(node.id);
    let when = |shown: bool, icon, color| shown.then_some((icon, color));
    [
        editor.status(node.id).map(|status| theme::severity(status.severity)),
        when(node.kind == Kind::Placeholder, icons::QUESTION, theme::WARNING),
        when(editor.pinned() == Some(node.id), icons::PUSH_PIN, theme::ACCENT),
        when(child.is_some_and(|child| child.disabled), icons::PROHIBIT, theme::WEAK),
        when(child.is_some_and(|child| child.bypassed), icons::ARROW_BEND_UP_RIGHT, theme::WEAK),
        when(
            child.is_some_and(|child| !child.animations.is_empty()),
            icons::DIAMOND,
            theme::KEYFRAME,
        ),
        when(node.kind == Kind::Composition, icons::STACK, theme::WEAK),
    ]
    .into_iter()
    .flatten()
}
