//! Buffers of bytes on the GPU.

use std::sync::Arc;

use wgpu::BufferUsages;

use super::ledger::{Allocation, Lease, Shape};
use crate::{Gpu, RenderError, limits};

/// Bytes on the GPU. Two are equal when they are the same buffer.
#[derive(Clone)]
pub struct Buffer(Arc<Inner>);

struct Inner {
    raw: wgpu::Buffer,
    _lease: Lease,
}

impl Buffer {
    /// Read and written by shaders, and copied either way.
    pub const STORAGE: BufferUsages =
        BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);
    /// Holds uniforms.
    pub const UNIFORM: BufferUsages = BufferUsages::UNIFORM.union(BufferUsages::COPY_DST);

    /// A buffer of at least `size` bytes, from the pool. It holds whatever its last user left.
    pub fn new(gpu: &Gpu, size: u64, usage: BufferUsages) -> Result<Self, RenderError> {
        let (mut lease, size) = lease(gpu, size, usage)?;
        let raw = match lease.reuse() {
            Some(Allocation::Buffer(raw)) => raw,
            _ => create(gpu, size, usage)?,
        };
        lease.recycle(Allocation::Buffer(raw.clone()));
        Ok(Self(Arc::new(Inner { raw, _lease: lease })))
    }

    /// A fresh buffer of at least `size` zero bytes, which is freed and not pooled.
    pub fn zeroed(gpu: &Gpu, size: u64, usage: BufferUsages) -> Result<Self, RenderError> {
        let (lease, size) = lease(gpu, size, usage)?;
        Ok(Self(Arc::new(Inner { raw: create(gpu, size, usage)?, _lease: lease })))
    }

    /// A fresh buffer that holds `bytes`, whose length is a multiple of 4.
    pub fn with_data(gpu: &Gpu, bytes: &[u8], usage: BufferUsages) -> Result<Self, RenderError> {
        let buffer = Self::zeroed(gpu, bytes.len() as u64, usage | BufferUsages::COPY_DST)?;
        buffer.write(gpu, 0, bytes)?;
        Ok(buffer)
    }

    /// Writes `bytes` at `offset`, ahead of the next submission.
    pub fn write(&self, gpu: &Gpu, offset: u64, bytes: &[u8]) -> Result<(), RenderError> {
        limits::check(
            "the end of a write to a buffer",
            offset.saturating_add(bytes.len() as u64),
            self.size(),
        )?;
        let (buffer, bytes) = (self.raw().clone(), bytes.to_vec());
        gpu.write(move |queue| queue.write_buffer(&buffer, offset, &bytes));
        Ok(())
    }

    /// Its size in bytes: what was asked for, rounded up to a multiple of 4.
    pub fn size(&self) -> u64 {
        self.0.raw.size()
    }

    /// The wgpu buffer. Keep this handle for as long as it is in use, or the pool hands it to someone else.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.0.raw
    }
}

fn lease(gpu: &Gpu, size: u64, usage: BufferUsages) -> Result<(Lease, u64), RenderError> {
    limits::check(
        "the buffer's size in bytes",
        size,
        gpu.limits().max_buffer_size.min(limits::GPU_BYTES),
    )?;
    let size = size.max(1).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
    Ok((gpu.ledger().lease(Shape::Buffer(size, usage))?, size))
}

fn create(gpu: &Gpu, size: u64, usage: BufferUsages) -> Result<wgpu::Buffer, RenderError> {
    let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    gpu.checked(|| gpu.device().create_buffer(&descriptor))
}

impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Buffer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Buffer({} bytes)", self.size())
    }
}
