//! The window's swap chain, on a device of its own: waiting for the display holds no lock that the engine needs.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::WindowError;
use crate::paint::{Frame, Painter};

pub struct Surface {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    painter: Painter,
}

/// What became of a frame.
pub enum Presented {
    /// It is on screen, or nobody could see it.
    Done,
    /// The swap chain was out of date; drawing again will work.
    Again,
    /// The surface or its device is gone and must be opened anew.
    Lost,
}

impl Surface {
    pub fn open(window: &Arc<Window>, display: OwnedDisplayHandle) -> Result<Self, WindowError> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        device.on_uncaptured_error(Arc::new(|error| {
            tracing::error!("Drawing the window failed: {error}")
        }));

        let size = window.inner_size();
        let mut config = surface
            .get_default_config(&adapter, size.width.max(1), size.height.max(1))
            .ok_or(WindowError::Unsupported)?;
        config.format =
            egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&adapter).formats)
                .map_err(|_| WindowError::Unsupported)?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        surface.configure(&device, &config);
        let painter = Painter::new(&device, &queue, config.format);
        Ok(Self { surface, config, device, queue, painter })
    }

    pub fn present(&mut self, window: &Window, frame: &Frame) -> Presented {
        let size = window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Presented::Done;
        }
        if (size.width, size.height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (size.width, size.height);
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => {
                self.painter.paint(frame, &target.texture);
                window.pre_present_notify();
                self.queue.present(target);
                Presented::Done
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Presented::Done,
            CurrentSurfaceTexture::Outdated => {
                self.surface.configure(&self.device, &self.config);
                Presented::Again
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Presented::Lost,
        }
    }
}
