//! The graph panel.

pub mod camera;
pub mod diagram;
mod draw;
mod gestures;
pub mod node;
mod search;
mod toolbar;
pub mod wiring;

use egui::{Key, Pos2, Rect, Response, Sense, Ui, vec2};
use egui_phosphor::regular as icons;
use rustc_hash::FxHashMap;
use tiller_engine::Engine;
use tiller_graph::{ChildId, SymbolId};

use crate::commands;
use crate::editor::Editor;
use crate::widgets::{self, Named};
use camera::Camera;
use diagram::{Diagram, Hit};
use draw::Scene;
use gestures::Gesture;
use node::{Kind, Node};
use search::Search;
use wiring::SocketMenu;

/// The margin around what is framed; its top leaves room for thumbnails.
const FRAME_MARGIN: egui::epaint::MarginF32 =
    egui::epaint::MarginF32 { left: 36.0, right: 36.0, top: 90.0, bottom: 30.0 };

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    pub diagram: Diagram,
    /// The graph and the version of it that `diagram` shows.
    drawn: Option<(SymbolId, u64)>,
    /// The views of the other graphs visited.
    visited: FxHashMap<SymbolId, Camera>,
    /// Until somebody uses or sets the view it keeps everything in frame, so that a person can watch an agent build.
    following: bool,
    glide: Option<Camera>,
    gesture: Option<Gesture>,
    moving: Vec<ChildId>,
    search: Option<Search>,
    sockets: Option<SocketMenu>,
    pub hover: Option<Hit>,
    /// An operator to bring into view as soon as it is in the diagram.
    pub seek: Option<ChildId>,
}

impl Canvas {
    pub fn refresh(&mut self, engine: &mut Engine) {
        if let Some(search) = &mut self.search {
            search.refresh(engine);
        }
    }

    /// Brings the diagram up to date, whether or not the panel is showing.
    pub fn sync(&mut self, editor: &Editor) {
        let id = editor.graph.id();
        let previous = self.drawn.replace((id, version(editor.engine)));
        if previous != self.drawn {
            self.diagram = Diagram::new(editor.document, editor.catalog, editor.graph);
            self.hover = None;
        }
        if previous.is_none_or(|(previous, _)| previous != id) {
            self.visited.extend(
                previous.filter(|_| !self.following).map(|(previous, _)| (previous, self.camera)),
            );
            let visited = self.visited.remove(&id);
            self.camera = Camera { screen: self.camera.screen, ..visited.unwrap_or_default() };
            self.following = visited.is_none();
            (self.glide, self.gesture, self.search, self.sockets) = (None, None, None, None);
        }
        self.diagram.drag = egui::Vec2::ZERO;
        // What is in the hand stays there when a client selects something else.
        let is_moving = matches!(self.gesture, Some(Gesture::Move { .. }));
        self.diagram.select(if is_moving { &self.moving } else { &editor.selection });
        if let Some(child) = self.seek.take() {
            self.frame(|node| node.id == child);
        }
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Keeps everything in frame again.
    pub fn follow(&mut self) {
        (self.following, self.glide) = (true, None);
    }

    /// Stops the view from moving by itself.
    pub fn hold_view(&mut self) {
        (self.following, self.glide) = (false, None);
    }

    pub fn look(&mut self, camera: Camera, smooth: bool) {
        self.hold_view();
        if smooth { self.glide = Some(camera) } else { self.camera = camera }
    }

    /// Jumps to the end of a glide.
    pub fn settle(&mut self) {
        self.look(
            Camera { screen: self.camera.screen, ..self.glide.unwrap_or(self.camera) },
            false,
        );
    }

    /// Glides to the nodes that `counts` accepts.
    pub fn frame(&mut self, counts: impl Fn(&Node) -> bool) {
        if let Some(camera) = self.framing(counts) {
            self.look(camera, true);
        }
    }

    fn framing(&self, counts: impl Fn(&Node) -> bool) -> Option<Camera> {
        let mut camera = self.camera;
        camera.fit(self.diagram.bounds(counts)? + FRAME_MARGIN, 1.0);
        Some(camera)
    }

    /// Where something new goes: under the pointer if that is over the canvas, else in its middle.
    pub fn place(&self, pointer: Option<Pos2>) -> Pos2 {
        self.camera
            .unproject(
                pointer
                    .filter(|pointer| self.camera.screen.contains(*pointer))
                    .unwrap_or(self.camera.screen.center()),
            )
            .round()
    }

    pub fn open_search(&mut self, pointer: Option<Pos2>) {
        self.hold_view();
        let place = self.place(pointer);
        self.search = Some(Search::new(place, self.camera.project(place), None));
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        widgets::toolbar(ui, |ui| toolbar::show(ui, editor));
        let response = ui
            .allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG)
            .named("Canvas");
        self.camera.screen = response.rect;
        self.move_view(ui);
        self.follow_pointer(ui, &response, editor);

        let pointer = ui.pointer_latest_pos();
        self.hover =
            pointer.filter(|_| response.contains_pointer()).and_then(|pointer| self.hit(pointer));
        let painter = ui.painter_at(response.rect);
        let scene = Scene {
            painter: &painter,
            camera: self.camera,
            diagram: &self.diagram,
            hover: self.hover,
        };
        let wire = self.loose_wire(pointer).map(|(wire, _)| wire);
        scene.paint(editor, |link| self.is_lifted(wire.as_ref(), link));
        self.paint_gesture(&scene, editor, pointer);
        if editor.graph.children().len() == 0 && self.search.is_none() {
            widgets::empty_state(
                ui,
                response.rect,
                icons::GRAPH,
                "Press Tab to add an operator, or drop a file here",
            );
        }

        self.tooltip(&response, editor);
        let menu = if editor.selection.is_empty() {
            commands::CANVAS_MENU
        } else {
            commands::OPERATOR_MENU
        };
        response.context_menu(|ui| commands::menu(ui, editor.engine, editor, menu));
        self.search =
            self.search.take().and_then(|mut search| search.show(ui, editor).then_some(search));
        self.sockets = self.sockets.take().filter(|menu| menu.show(ui, editor));
    }

    fn move_view(&mut self, ui: &Ui) {
        if self.following {
            self.camera = self.framing(|_| true).unwrap_or(self.camera);
        } else if let Some(goal) = self.glide {
            let share = 1.0 - (-ui.input(|input| input.stable_dt).min(0.1) * 18.0).exp();
            self.camera.center = self.camera.center.lerp(goal.center, share);
            self.camera.scale *= (goal.scale / self.camera.scale).powf(share);
            let remaining = self.camera.center.distance(goal.center) * goal.scale
                + (self.camera.scale / goal.scale).ln().abs() * 400.0;
            // Far from the origin, floats are too coarse for the last steps.
            if remaining < 1.0 + goal.center.to_vec2().length() * goal.scale * 1e-5 {
                self.settle();
            }
            ui.request_repaint();
        }
    }

    fn tooltip(&self, response: &Response, editor: &Editor) {
        let text = match self.hover.filter(|_| self.gesture.is_none()) {
            Some(Hit::Input(at)) => {
                Some(self.diagram.input(at).0).map(|pin| format!("{} · {}", pin.name, pin.ty))
            }
            Some(Hit::Output(at)) => {
                Some(self.diagram.output(at).0).map(|pin| format!("{} · {}", pin.name, pin.ty))
            }
            Some(Hit::Node(node)) if self.diagram.nodes[node].kind == Kind::Placeholder => {
                Some(crate::editor::PLACEHOLDER_HELP.into())
            }
            Some(Hit::Node(node)) => {
                editor.status(self.diagram.nodes[node].id).map(|status| status.message.to_string())
            }
            None => None,
        };
        if let Some(text) = text {
            response.clone().on_hover_text_at_pointer(text);
        }
    }
}

/// Changes with every edit, and with the operators' slots, which a reload can change.
fn version(engine: &Engine) -> u64 {
    engine.graph_version()
}

/// A popup at a point on screen. Returns false once `contents` does, Escape is pressed, or a press lands elsewhere.
fn floating(ui: &Ui, name: &str, at: Pos2, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let area = egui::Area::new(ui.id().with(name))
        .order(egui::Order::Foreground)
        .fixed_pos(at - vec2(0.0, 18.0));
    let shown = area.show(ui.ctx(), |ui| egui::Frame::menu(ui.style()).show(ui, contents).inner);
    let outside = |rect: Rect, input: &egui::InputState| {
        input.pointer.interact_pos().is_some_and(|at| !rect.contains(at))
    };
    let dismissed = ui.input(|input| {
        input.key_pressed(Key::Escape)
            || input.pointer.any_pressed() && outside(shown.response.rect, input)
    });
    shown.inner && !dismissed
}
