//! The count of what is alive on a device, and the pool of what waits for reuse.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::TextureDesc;
use crate::device::lock;
use crate::{RenderError, limits};

/// The most bytes that the pool keeps idle.
const POOL_BYTES: u64 = 512 << 20;
/// The most allocations that the pool keeps idle.
const POOL_ENTRIES: usize = 256;
/// An idle allocation is freed once this many requests have found nothing that fits.
const POOL_PATIENCE: u64 = 16;

/// What handles keep alive on a device at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResourceCounts {
    /// Live buffers.
    pub buffers: u64,
    /// Live textures.
    pub textures: u64,
    /// Live texture views.
    pub views: u64,
    /// Live render and compute pipelines.
    pub pipelines: u64,
    /// Bytes of the live buffers and textures.
    pub bytes: u64,
    /// Bytes kept idle for reuse, which `bytes` leaves out.
    pub pooled_bytes: u64,
}

/// What makes two allocations interchangeable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Texture(TextureDesc),
    Buffer(u64, wgpu::BufferUsages),
}

impl Shape {
    fn bytes(&self) -> u64 {
        match self {
            Self::Texture(desc) => desc.bytes(),
            Self::Buffer(size, _) => *size,
        }
    }
}

/// A texture with its views: the whole first, then one for each mip level if it has several.
#[derive(Clone, Debug)]
pub(super) struct RawTexture {
    pub texture: wgpu::Texture,
    pub views: Vec<wgpu::TextureView>,
}

#[derive(Clone, Debug)]
pub(super) enum Allocation {
    Texture(RawTexture),
    Buffer(wgpu::Buffer),
}

struct Idle {
    shape: Shape,
    allocation: Allocation,
    misses_at_return: u64,
}

#[derive(Default)]
pub(crate) struct Ledger(Mutex<Books>);

#[derive(Default)]
struct Books {
    counts: ResourceCounts,
    /// Oldest first.
    idle: VecDeque<Idle>,
    misses: u64,
}

impl Books {
    fn count(&mut self, shape: &Shape, change: fn(u64, u64) -> u64) {
        let counts = &mut self.counts;
        counts.bytes = change(counts.bytes, shape.bytes());
        match shape {
            Shape::Texture(desc) => {
                counts.textures = change(counts.textures, 1);
                counts.views = change(counts.views, desc.view_count());
            }
            Shape::Buffer(..) => counts.buffers = change(counts.buffers, 1),
        }
    }

    fn remove(&mut self, index: usize) -> Option<Allocation> {
        let idle = self.idle.remove(index)?;
        self.counts.pooled_bytes -= idle.shape.bytes();
        Some(idle.allocation)
    }

    fn evict(&mut self) {
        while let Some(oldest) = self.idle.front() {
            let ResourceCounts { bytes, pooled_bytes, .. } = self.counts;
            let crowded = pooled_bytes > POOL_BYTES.min(limits::GPU_BYTES - bytes)
                || self.idle.len() > POOL_ENTRIES;
            if !crowded && self.misses - oldest.misses_at_return < POOL_PATIENCE {
                break;
            }
            self.remove(0);
        }
    }
}

impl Ledger {
    pub(crate) fn counts(&self) -> ResourceCounts {
        lock(&self.0).counts
    }

    pub(crate) fn trim(&self) {
        let mut books = lock(&self.0);
        books.idle.clear();
        books.counts.pooled_bytes = 0;
    }

    /// Books an allocation of `shape`, within the memory limit.
    pub(super) fn lease(self: &Arc<Self>, shape: Shape) -> Result<Lease, RenderError> {
        let mut books = lock(&self.0);
        let total = books.counts.bytes.saturating_add(shape.bytes());
        limits::check("the GPU memory needed, in bytes,", total, limits::GPU_BYTES)?;
        books.count(&shape, u64::saturating_add);
        Ok(Lease { ledger: Arc::clone(self), shape, recycle: None })
    }
}

/// One allocation's line in the ledger.
pub(super) struct Lease {
    ledger: Arc<Ledger>,
    shape: Shape,
    recycle: Option<Allocation>,
}

impl Lease {
    /// An idle allocation of this lease's shape, if the pool has one.
    pub fn reuse(&self) -> Option<Allocation> {
        let mut books = lock(&self.ledger.0);
        let found = books
            .idle
            .iter()
            .rposition(|idle| idle.shape == self.shape)
            .and_then(|index| books.remove(index));
        books.misses += u64::from(found.is_none());
        books.evict();
        found
    }

    /// Sends `allocation` to the pool when the lease ends.
    pub fn recycle(&mut self, allocation: Allocation) {
        self.recycle = Some(allocation);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut books = lock(&self.ledger.0);
        books.count(&self.shape, u64::saturating_sub);
        if let Some(allocation) = self.recycle.take().filter(|_| self.shape.bytes() <= POOL_BYTES) {
            let misses_at_return = books.misses;
            books.idle.push_back(Idle { shape: self.shape, allocation, misses_at_return });
            books.counts.pooled_bytes += self.shape.bytes();
            books.evict();
        }
    }
}

/// Counts one pipeline in the ledger for as long as it lives.
pub struct PipelineToken(Arc<Ledger>);

impl PipelineToken {
    pub(crate) fn new(ledger: &Arc<Ledger>) -> Self {
        lock(&ledger.0).counts.pipelines += 1;
        Self(Arc::clone(ledger))
    }
}

impl Drop for PipelineToken {
    fn drop(&mut self) {
        lock(&self.0.0).counts.pipelines -= 1;
    }
}
