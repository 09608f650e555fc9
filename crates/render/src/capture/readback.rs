//! Copies from the GPU to the CPU that are started on one thread and finished on any.

use std::ops::Range;
use std::sync::mpsc;

use glam::{UVec2, Vec4};
use wgpu::BufferUsages;

use crate::{Buffer, Format, Gpu, Picture, Point, Points, Region, RenderError, Texture};

/// A value on its way from the GPU.
pub struct Readback<T>(Box<dyn FnOnce() -> Result<T, RenderError> + Send>);

impl<T> Readback<T> {
    /// One that needs nothing from the GPU.
    pub fn ready(make: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Box::new(move || Ok(make())))
    }

    /// Blocks until the value is there.
    pub fn wait(self) -> Result<T, RenderError> {
        self.0()
    }
}

impl Readback<Picture> {
    /// For a `layout` whose region is empty.
    pub(super) fn blank(layout: Layout) -> Self {
        Self::ready(move || Picture::decode(&layout, &[]))
    }

    /// Starts reading the region of `layout` from `texture`, whose top left corner is at `corner` in the picture.
    pub(super) fn of_texture(
        gpu: &Gpu,
        texture: &Texture,
        corner: UVec2,
        layout: Layout,
    ) -> Result<Self, RenderError> {
        let Region { origin, size } = layout.region;
        if size == UVec2::ZERO {
            return Ok(Self::blank(layout));
        }
        let staging = Staging::new(gpu, u64::from(layout.stride()) * u64::from(size.y))?;
        let rows = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(layout.stride()),
            rows_per_image: None,
        };
        let UVec2 { x, y } = origin - corner;
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let source = wgpu::TexelCopyTextureInfo { origin, ..texture.raw().as_image_copy() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: staging.0.raw(), layout: rows };
        let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        gpu.submit(|encoder| encoder.copy_texture_to_buffer(source, destination, extent))?;
        Ok(staging.read(gpu, move |bytes| Picture::decode(&layout, bytes)))
    }
}

/// How the bytes of a picture lie in a [`Staging`] buffer.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: UVec2,
    /// The part that was read.
    pub region: Region,
    pub format: Format,
    /// What a drawn picture was drawn on, and so what lies outside the region.
    pub background: Option<Vec4>,
    pub exact: bool,
}

impl Layout {
    pub fn row_bytes(&self) -> u32 {
        self.region.size.x * self.format.block_copy_size(None).unwrap_or(4)
    }

    pub fn stride(&self) -> u32 {
        self.row_bytes().max(1).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }
}

/// A buffer that the CPU can map.
struct Staging(Buffer);

impl Staging {
    fn new(gpu: &Gpu, bytes: u64) -> Result<Self, RenderError> {
        Buffer::new(gpu, bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST).map(Self)
    }

    /// The buffer is mapped only inside `wait`, so one that is abandoned goes back to the pool fit for use.
    fn read<T>(self, gpu: &Gpu, decode: impl FnOnce(&[u8]) -> T + Send + 'static) -> Readback<T> {
        let (gpu, fence) = (gpu.clone(), gpu.fence());
        Readback(Box::new(move || {
            let failed = |error: &dyn ToString| RenderError::Validation(error.to_string());
            let (buffer, (sender, mapped)) = (self.0.raw(), mpsc::channel());
            fence.wait_after(|| {
                buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)))
            })?;
            // Another thread's poll may be the one that runs the callback.
            mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
            let value = buffer
                .get_mapped_range(..)
                .map(|bytes| decode(&bytes))
                .map_err(|error| failed(&error));
            gpu.checked(|| buffer.unmap())?;
            value
        }))
    }
}

impl Buffer {
    /// Starts reading the `T`s at the positions `range`. The buffer must allow copies from it.
    pub fn read<T: bytemuck::Pod>(
        &self,
        gpu: &Gpu,
        range: Range<u64>,
    ) -> Result<Readback<Vec<T>>, RenderError> {
        let [start, end] = [range.start, range.end]
            .map(|index| index.saturating_mul(size_of::<T>() as u64).min(self.size()));
        if start >= end {
            return Ok(Readback::ready(|| Vec::new()));
        }
        let staging = Staging::new(gpu, end - start)?;
        gpu.submit(|encoder| {
            encoder.copy_buffer_to_buffer(self.raw(), start, staging.0.raw(), 0, end - start)
        })?;
        Ok(staging.read(gpu, |bytes| {
            bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
        }))
    }
}

impl Points {
    /// Starts reading the points at the positions `range`, as far as there are any.
    pub fn read(&self, gpu: &Gpu, range: Range<u32>) -> Result<Readback<Vec<Point>>, RenderError> {
        self.buffer().read(gpu, range.start.into()..range.end.min(self.count()).into())
    }
}
