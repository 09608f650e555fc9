//! Draws a laid-out frame with wgpu, for the window and for screenshots alike.

use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, ImageDelta};
use egui::{ColorImage, TextureId, TextureOptions};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use rustc_hash::FxHashMap;

use crate::theme;

/// Everything needed to draw the UI once. A frame owes nothing to earlier ones, so any may be skipped.
pub struct Frame {
    pub primitives: Vec<ClippedPrimitive>,
    pub textures: FxHashMap<TextureId, Arc<ColorImage>>,
    pub pixels_per_point: f32,
}

/// egui's renderer, and the images that it already holds.
pub struct Painter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    uploaded: FxHashMap<TextureId, Arc<ColorImage>>,
}

impl Painter {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let renderer = Renderer::new(device, format, options);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            renderer,
            uploaded: FxHashMap::default(),
        }
    }

    /// Submits the drawing of `frame` over the whole of `target`.
    pub fn paint(&mut self, frame: &Frame, target: &wgpu::Texture) {
        self.upload(frame);
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: frame.pixels_per_point,
        };
        let mut encoder =
            self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let uploads = self.renderer.update_buffers(
            &self.device,
            &self.queue,
            &mut encoder,
            &frame.primitives,
            &screen,
        );
        let [r, g, b, a] = theme::CHROME.to_normalized_gamma_f32().map(f64::from);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("ui"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..wgpu::RenderPassDescriptor::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &frame.primitives, &screen);
        self.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }

    fn upload(&mut self, frame: &Frame) {
        for gone in self.uploaded.keys().filter(|id| !frame.textures.contains_key(id)) {
            self.renderer.free_texture(gone);
        }
        for (id, image) in &frame.textures {
            let delta = match self.uploaded.get(id) {
                Some(held) if Arc::ptr_eq(held, image) => continue,
                Some(held) if held.size == image.size => {
                    ImageDelta::partial([0, 0], image.clone(), TextureOptions::LINEAR)
                }
                _ => ImageDelta::full(image.clone(), TextureOptions::LINEAR),
            };
            self.renderer.update_texture(&self.device, &self.queue, *id, &delta);
        }
        self.uploaded.clone_from(&frame.textures);
    }
}
