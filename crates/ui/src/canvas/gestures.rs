//! What the pointer does on the canvas.

use egui::{
    CursorIcon, Key, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use tiller_graph::ChildId;
use tiller_graph::canvas::{OPERATOR_HEIGHT, OPERATOR_WIDTH};
use tiller_protocol::MoveOp;

use super::Canvas;
use super::diagram::{Hit, Link};
use super::draw::{DETAIL_SCALE, Scene};
use super::node::{Kind, Node};
use super::search::Search;
use super::wiring::{Anchor, LooseWire, SocketMenu};
use crate::commands::Command;
use crate::editor::{Editor, select};
use crate::outbox::Edits;
use crate::theme;
use crate::widgets::{selection_box, wheel};

/// Operators move in steps of this size, which makes rows easy to line up.
const SNAP: f32 = 5.0;

/// A drag in progress. Points are on the canvas.
#[derive(Clone, Copy)]
pub enum Gesture {
    Pan,
    Move { from: Pos2 },
    Select { from: Pos2 },
    Wire(LooseWire),
}

impl Canvas {
    pub(super) fn hit(&self, on_screen: Pos2) -> Option<Hit> {
        let scale = self.camera.scale;
        let reach = if scale < DETAIL_SCALE { 0.0 } else { (9.0 / scale).clamp(6.0, 14.0) };
        self.diagram.hit(self.camera.unproject(on_screen), reach)
    }

    fn operator_at(&self, on_screen: Pos2) -> Option<ChildId> {
        self.hit(on_screen)
            .map(|hit| self.diagram.nodes[hit.node()].id)
            .filter(|id| *id != ChildId::PARENT)
    }

    pub(super) fn follow_pointer(&mut self, ui: &Ui, response: &Response, editor: &mut Editor) {
        if let Some(pointer) = response.hover_pos() {
            let wheel = wheel(ui);
            if wheel.zoom != 1.0 || wheel.pan != Vec2::ZERO {
                self.camera.zoom_to(
                    (self.camera.scale * wheel.zoom)
                        .clamp(self.camera.scale.min(0.02), self.camera.scale.max(4.0)),
                    pointer,
                );
                self.camera.pan(wheel.pan);
                self.hold_view();
            }
        }
        let Some(pointer) = response.interact_pointer_pos() else { return };
        self.hold_view();
        let adding = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        if response.drag_started() {
            self.gesture = Some(self.begin(ui, response, editor, adding));
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            (self.gesture, self.diagram.drag) = (None, Vec2::ZERO);
        }
        match self.gesture {
            Some(Gesture::Pan) => {
                self.camera.pan(response.drag_delta());
                ui.set_cursor_icon(CursorIcon::Grabbing);
            }
            Some(Gesture::Move { from }) => {
                self.diagram.drag = ((self.camera.unproject(pointer) - from) / SNAP).round() * SNAP
            }
            _ => {}
        }
        if response.drag_stopped() {
            self.finish(editor, pointer, adding);
        } else if response.double_clicked() {
            self.double_click(editor, pointer);
        } else if response.clicked() {
            self.click(editor, pointer, adding);
        } else if response.secondary_clicked()
            && !self.operator_at(pointer).is_some_and(|id| editor.selection.contains(&id))
        {
            self.click(editor, pointer, false);
        }
    }

    fn begin(
        &mut self,
        ui: &Ui,
        response: &Response,
        editor: &mut Editor,
        adding: bool,
    ) -> Gesture {
        let pressed = ui.input(|input| input.pointer.press_origin()).unwrap_or_default();
        let from = self.camera.unproject(pressed);
        if !response.drag_started_by(PointerButton::Primary)
            || ui.input(|input| input.modifiers.alt)
        {
            return Gesture::Pan;
        }
        if let Some(wire) =
            self.hit(pressed).and_then(|hit| LooseWire::grab(&self.diagram, hit, from))
        {
            return Gesture::Wire(wire);
        }
        let Some(id) = self.operator_at(pressed) else { return Gesture::Select { from } };
        self.moving.clone_from(&editor.selection);
        if !self.moving.contains(&id) {
            self.moving.retain(|_| adding);
            self.moving.push(id);
            editor.call(select(self.moving.iter().copied()));
        }
        Gesture::Move { from }
    }

    fn finish(&mut self, editor: &mut Editor, pointer: Pos2, adding: bool) {
        match self.gesture.take() {
            Some(Gesture::Move { .. }) if self.diagram.drag != Vec2::ZERO => {
                let mut batch = Edits::default();
                for node in self.diagram.nodes.iter().filter(|node| node.selected) {
                    let Pos2 { x, y } = self.diagram.rect(node).min;
                    batch.push(&MoveOp {
                        child_id: node.id.to_string(),
                        pos_x: Some(x),
                        pos_y: Some(y),
                        composition_id: None,
                    });
                }
                editor.batch(batch);
            }
            Some(Gesture::Select { from }) => {
                let area = Rect::from_two_pos(from, self.camera.unproject(pointer));
                let inside = |node: &&Node| {
                    node.kind != Kind::Terminal
                        && (area.intersects(node.rect) || adding && node.selected)
                };
                editor.call(select(self.diagram.nodes.iter().filter(inside).map(|node| node.id)));
            }
            Some(Gesture::Wire(wire)) => self.drop_wire(editor, wire, pointer),
            _ => {}
        }
    }

    fn drop_wire(&mut self, editor: &mut Editor, wire: LooseWire, pointer: Pos2) {
        match self.hit(pointer).map(|hit| wire.sockets_at(editor, &self.diagram, hit)) {
            Some(sockets) if sockets.len() > 1 => {
                self.sockets = Some(SocketMenu { wire, sockets, at: pointer })
            }
            Some(sockets) if sockets.is_empty() => {}
            Some(sockets) => wire.release(editor, sockets.first()),
            None if wire.lifted.is_some() => wire.release(editor, None),
            None if self.camera.screen.contains(pointer) => {
                let back =
                    if matches!(wire.anchor, Anchor::Input(_)) { OPERATOR_WIDTH } else { 0.0 };
                let place = self.camera.unproject(pointer) - vec2(back, OPERATOR_HEIGHT / 2.0);
                self.search = Some(Search::new(place, pointer, Some(wire)));
            }
            None => {}
        }
    }

    fn click(&self, editor: &mut Editor, pointer: Pos2, adding: bool) {
        let clicked = self.operator_at(pointer);
        let kept = editor.selection.iter().copied().filter(|id| adding && Some(*id) != clicked);
        let wanted: Vec<_> =
            kept.chain(clicked.filter(|id| !(adding && editor.selection.contains(id)))).collect();
        if wanted != editor.selection {
            editor.call(select(wanted));
        }
    }

    fn double_click(&mut self, editor: &mut Editor, pointer: Pos2) {
        match self.hit(pointer).map(|hit| &self.diagram.nodes[hit.node()]) {
            None => self.open_search(Some(pointer)),
            Some(node) if node.selected => editor.command(if node.kind == Kind::Composition {
                Command::Enter
            } else {
                Command::Pin
            }),
            // Two quick clicks on different operators.
            Some(_) => self.click(editor, pointer, false),
        }
    }

    /// The wire in the hand or waiting on a menu, and where its free end is on screen.
    pub(super) fn loose_wire(&self, pointer: Option<Pos2>) -> Option<(LooseWire, Pos2)> {
        match (self.gesture, &self.sockets, &self.search) {
            (Some(Gesture::Wire(wire)), ..) => Some((wire, pointer?)),
            (_, Some(menu), _) => Some((menu.wire, menu.at)),
            (.., Some(search)) => Some((search.wire?, search.on_screen())),
            _ => None,
        }
    }

    pub(super) fn is_lifted(&self, wire: Option<&LooseWire>, link: &Link) -> bool {
        wire.and_then(|wire| wire.lifted)
            .is_some_and(|lifted| lifted == (self.diagram.target(link.to), link.index))
    }

    /// Paints the selection box or the loose wire, and outlines the operator that would take the wire.
    pub(super) fn paint_gesture(&self, scene: &Scene, editor: &Editor, pointer: Option<Pos2>) {
        if let (Some(Gesture::Select { from }), Some(pointer)) = (self.gesture, pointer) {
            selection_box(scene.painter, Rect::from_two_pos(self.camera.project(from), pointer));
        }
        let Some((wire, free)) = self.loose_wire(pointer) else { return };
        let mut color = theme::type_color(wire.ty);
        if let Some(hit) = self.hit(free) {
            if wire.sockets_at(editor, &self.diagram, hit).is_empty() {
                color = theme::FAINT;
            } else {
                let rect = self.camera.project_rect(self.diagram.nodes[hit.node()].rect);
                scene.painter.rect_stroke(
                    rect,
                    5.0 * self.camera.scale,
                    Stroke::new(2.0, color),
                    StrokeKind::Outside,
                );
            }
        }
        let start = self.camera.project(wire.start);
        let (from, to) =
            if matches!(wire.anchor, Anchor::Output(_)) { (start, free) } else { (free, start) };
        scene.painter.add(scene.wire(from, to, color));
        scene.painter.circle_filled(free, 3.5, color);
    }
}
