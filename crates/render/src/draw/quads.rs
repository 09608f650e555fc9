//! Draws long runs of generated quads with four vertices each, where plain triangles would take six.

use std::sync::OnceLock;

use crate::{Buffer, Gpu, RenderError};

/// As many as 16-bit indices reach. GPUs are slow at instances this small, so a run is one instance.
const QUADS_IN_A_RUN: u32 = u16::MAX as u32 / 6;
/// The fourth and fifth corners of the two triangles repeat the third and second.
const CORNERS: [u16; 6] = [0, 1, 2, 2, 1, 5];

#[derive(Default)]
struct Shared(OnceLock<Buffer>);

/// The indices of one run.
pub(super) fn indices(gpu: &Gpu) -> Result<Buffer, RenderError> {
    let shared = gpu.cache::<Shared>();
    if let Some(buffer) = shared.0.get() {
        return Ok(buffer.clone());
    }
    let quads = (0..QUADS_IN_A_RUN as u16).map(|quad| CORNERS.map(|corner| 6 * quad + corner));
    let indices: Vec<_> = quads.collect();
    let buffer = Buffer::with_data(gpu, bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX)?;
    Ok(shared.0.get_or_init(|| buffer).clone())
}

pub(super) fn record(pass: &mut wgpu::RenderPass, indices: &Buffer, count: u32, instances: u32) {
    pass.set_index_buffer(indices.raw().slice(..), wgpu::IndexFormat::Uint16);
    for first in (0..count).step_by(QUADS_IN_A_RUN as usize) {
        let corners = 6 * (count - first).min(QUADS_IN_A_RUN);
        pass.draw_indexed(0..corners, 6 * first as i32, 0..instances);
    }
}
