//! The main thread: forwards the system's input to the engine's thread and presents the frames that come back.

use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Theme, Window, WindowId};

use super::WindowError;
use super::link::{FromWindow, ToWindow, Update, WindowEnd};
use super::surface::{Presented, Surface};
use crate::paint::Frame;

pub struct Events {
    ctx: egui::Context,
    engine: WindowEnd,
    size: [u32; 2],
    open: Option<Open>,
    failure: Option<WindowError>,
}

struct Open {
    surface: Option<Surface>,
    input: egui_winit::State,
    window: Arc<Window>,
    title: String,
    /// Kept, so that an uncovered window is repainted without troubling the engine.
    frame: Option<Frame>,
    frame_is_new: bool,
}

impl Events {
    pub fn new(ctx: egui::Context, engine: WindowEnd, size: [u32; 2]) -> Self {
        Self { ctx, engine, size, open: None, failure: None }
    }

    /// Tells the engine that the window is gone, and returns why if it failed.
    pub fn finish(self) -> Result<(), WindowError> {
        self.engine.send(FromWindow::Closed);
        self.failure.map_or(Ok(()), Err)
    }

    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Open, WindowError> {
        let attributes = Window::default_attributes()
            .with_title("Tiller")
            .with_theme(Some(Theme::Dark))
            .with_min_inner_size(LogicalSize::new(self.size[0].min(800), self.size[1].min(500)))
            .with_inner_size(LogicalSize::new(self.size[0], self.size[1]));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let scale = Some(window.scale_factor() as f32);
        let input = egui_winit::State::new(
            self.ctx.clone(),
            egui::ViewportId::ROOT,
            &window,
            scale,
            None,
            None,
        );
        let surface = Some(Surface::open(&window, event_loop.owned_display_handle())?);
        let mut open =
            Open { surface, input, window, title: String::new(), frame: None, frame_is_new: false };
        open.forward_input(&self.engine);
        self.engine.send(FromWindow::Visible(true));
        Ok(open)
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.failure = Some(error);
        event_loop.exit();
    }
}

impl Open {
    fn forward_input(&mut self, engine: &WindowEnd) {
        engine.send(FromWindow::Input(Box::new(self.input.take_egui_input(&self.window))));
    }

    fn accept(&mut self, update: Update) {
        self.input.handle_platform_output(&self.window, update.platform);
        if self.title != update.title {
            self.window.set_title(&update.title);
            self.title = update.title;
        }
        self.frame = Some(update.frame);
        self.frame_is_new = true;
        self.window.request_redraw();
    }

    fn redraw(
        &mut self,
        event_loop: &ActiveEventLoop,
        engine: &WindowEnd,
    ) -> Result<(), WindowError> {
        let (Some(frame), Some(surface)) = (&self.frame, &mut self.surface) else { return Ok(()) };
        if self.window.is_minimized() == Some(true) {
            // The frame stays unanswered, so no other comes until the window is restored.
            return Ok(());
        }
        match surface.present(&self.window, frame) {
            Presented::Done if std::mem::take(&mut self.frame_is_new) => {
                engine.send(FromWindow::Presented)
            }
            Presented::Done => {}
            Presented::Again => self.window.request_redraw(),
            Presented::Lost => {
                // A window takes one swap chain at a time.
                self.surface = None;
                self.surface =
                    Some(Surface::open(&self.window, event_loop.owned_display_handle())?);
                self.window.request_redraw();
            }
        }
        Ok(())
    }
}

impl ApplicationHandler<ToWindow> for Events {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: ToWindow) {
        match (message, &mut self.open) {
            (ToWindow::Show(update), Some(open)) => open.accept(*update),
            (ToWindow::Show(_), None) => {}
            (ToWindow::Exit, _) => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::RedrawRequested => {
                if let Err(error) = open.redraw(event_loop, &self.engine) {
                    self.fail(event_loop, error);
                }
                return;
            }
            WindowEvent::Occluded(occluded) => {
                self.engine.send(FromWindow::Visible(!occluded));
                if !occluded {
                    open.window.request_redraw();
                }
            }
            // Windows reports minimising as a size of zero.
            WindowEvent::Resized(size) => {
                self.engine.send(FromWindow::Visible(size.width > 0 && size.height > 0))
            }
            _ => {}
        }
        if open.input.on_window_event(&open.window, &event).repaint {
            open.forward_input(&self.engine);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The clipboard and the surface must go before the display connection does.
        self.open = None;
    }
}
