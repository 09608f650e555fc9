//! The window. The main thread runs the system's event loop and presents; the engine's thread lays the UI out.

mod driver;
mod events;
mod inbox;
mod link;
mod pacing;
mod surface;

use winit::event_loop::EventLoop;

pub(crate) use driver::Driver;
use link::{EngineEnd, ToWindow};

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no display to connect to, or it went away.
    #[error("there is no display to show a window on")]
    Display(#[from] winit::error::EventLoopError),
    /// The system refused the window.
    #[error("cannot open a window: {0}")]
    Open(#[from] winit::error::OsError),
    /// The window cannot be drawn on.
    #[error("cannot draw on the window: {0}")]
    Surface(#[from] wgpu::CreateSurfaceError),
    /// No graphics adapter serves the window.
    #[error("no graphics adapter can draw on the window; install a Vulkan or OpenGL driver: {0}")]
    Adapter(#[from] wgpu::RequestAdapterError),
    /// The adapter refused a device.
    #[error("cannot open the window's graphics device: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    /// The adapter has no format in common with the window.
    #[error("the graphics adapter has no pixel format for the window")]
    Unsupported,
}

/// The connection to the display. Make and run it on the main thread.
pub struct Display {
    event_loop: EventLoop<ToWindow>,
    events: events::Events,
}

/// The engine's side of a window: send it to the engine's thread and make the [`Ui`](crate::Ui) from it.
pub struct WindowLink {
    pub(crate) ctx: egui::Context,
    pub(crate) size: [u32; 2],
    end: EngineEnd,
}

impl Display {
    /// Connects to the display. The window, `size` points large, opens in [`run`](Self::run).
    pub fn connect(size: [u32; 2]) -> Result<(Self, WindowLink), WindowError> {
        let event_loop = EventLoop::with_user_event().build()?;
        let (window_end, end) = link::link(event_loop.create_proxy());
        let ctx = egui::Context::default();
        Ok((
            Self { event_loop, events: events::Events::new(ctx.clone(), window_end, size) },
            WindowLink { ctx, size, end },
        ))
    }

    /// Runs until the window is closed, which ends the engine, or until the engine ends.
    pub fn run(mut self) -> Result<(), WindowError> {
        let outcome = self.event_loop.run_app(&mut self.events);
        self.events.finish()?;
        Ok(outcome?)
    }
}
