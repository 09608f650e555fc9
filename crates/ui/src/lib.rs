//! Tiller's panels and window.
//!
//! The [`Ui`] runs on the engine's thread. Panels read the engine and queue the same requests that clients send, so
//! undo, the journal and the recorder know nothing of them. With a window, the main thread runs a [`Display`], which
//! only forwards input and presents. Without one, the UI is laid out when a client asks about it.

mod actions;
mod app;
mod canvas;
mod capture;
mod commands;
mod dialogs;
mod editor;
mod fonts;
mod graph_view;
mod import;
mod inspect;
mod outbox;
mod paint;
mod panels;
mod pictures;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod widgets;
mod window;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use glam::UVec2;
use tiller_engine::{Answer, Engine, Frontend, Result};
use tiller_protocol::{
    FocusGraphView, FocusedGraphView, GetUiState, GraphView, SetGraphView, UiState,
};
use tiller_render::Picture;

use app::App;
pub use window::{Display, WindowError, WindowLink};

/// The least size at which a UI with no window is laid out.
const LEAST_SIZE: UVec2 = UVec2::new(1280, 720);

/// The editor's user interface. Attach it with [`Engine::set_frontend`].
pub struct Ui {
    /// Made on first use, so that a headless editor pays nothing until it is asked.
    app: Option<Rc<RefCell<App>>>,
    window: Option<window::Driver>,
}

impl Ui {
    /// A UI that shows in a window, or with `None` exists only for clients to ask about.
    pub fn new(window: Option<WindowLink>) -> Self {
        let app = window.as_ref().map(|link| share(link.ctx.clone(), link.size.into()));
        Self { app, window: window.map(window::Driver::new) }
    }

    fn app(&mut self, engine: &Engine) -> Rc<RefCell<App>> {
        let size = engine.options().output_size.max(LEAST_SIZE);
        self.app.get_or_insert_with(|| share(egui::Context::default(), size)).clone()
    }
}

/// A screenshot that waits for pictures keeps a handle of its own.
fn share(ctx: egui::Context, size: UVec2) -> Rc<RefCell<App>> {
    Rc::new(RefCell::new(App::new(ctx, size.as_vec2().to_array().into())))
}

impl Frontend for Ui {
    fn turn(&mut self, engine: &mut Engine) -> Option<Instant> {
        self.window.as_mut()?.turn(&mut self.app.as_ref()?.borrow_mut(), engine)
    }

    fn ui_state(&mut self, engine: &mut Engine, request: GetUiState) -> Result<UiState> {
        self.app(engine).borrow_mut().inspect(engine, &request)
    }

    fn graph_view(&mut self, engine: &mut Engine) -> Result<GraphView> {
        self.app(engine).borrow_mut().graph_view(engine)
    }

    fn set_graph_view(&mut self, engine: &mut Engine, request: SetGraphView) -> Result<GraphView> {
        self.app(engine).borrow_mut().set_graph_view(engine, &request)
    }

    fn focus_graph_view(
        &mut self,
        engine: &mut Engine,
        request: FocusGraphView,
    ) -> Result<FocusedGraphView> {
        self.app(engine).borrow_mut().focus_graph_view(engine, &request)
    }

    fn capture(
        &mut self,
        engine: &mut Engine,
        width: Option<u32>,
        height: Option<u32>,
    ) -> Result<Answer<Picture>> {
        capture::capture(self.app(engine), engine, [width, height])
    }
}
