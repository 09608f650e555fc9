//! Packs the uniforms of many calls into a few pooled buffers.

use crate::{Buffer, Gpu, RenderError, Texture};

const CHUNK_BYTES: usize = 16 << 10;

/// The uniforms of one submission. Upload them before submitting, and keep them until after.
#[derive(Default)]
pub struct Uniforms {
    chunks: Vec<(Buffer, Vec<u8>)>,
    kept: Vec<Texture>,
}

impl Uniforms {
    /// Room for `size` zero bytes: the buffer that they will be in, their offset in it, and the bytes to fill.
    pub(super) fn allocate(
        &mut self,
        gpu: &Gpu,
        size: usize,
    ) -> Result<(&Buffer, u64, &mut [u8]), RenderError> {
        let alignment = gpu.limits().min_uniform_buffer_offset_alignment as usize;
        let fits = |(buffer, bytes): &(Buffer, Vec<u8>)| {
            bytes.len().next_multiple_of(alignment) + size <= buffer.size() as usize
        };
        let (buffer, bytes) = match self.chunks.pop_if(|last| fits(last)) {
            Some(last) => self.chunks.push_mut(last),
            None => self.chunks.push_mut((
                Buffer::new(gpu, size.max(CHUNK_BYTES) as u64, Buffer::UNIFORM)?,
                Vec::new(),
            )),
        };
        let offset = bytes.len().next_multiple_of(alignment);
        bytes.resize(offset + size, 0);
        Ok((buffer, offset as u64, &mut bytes[offset..]))
    }

    /// Keeps a texture that was made for the submission out of the pool until then.
    pub(super) fn keep(&mut self, texture: Texture) -> Texture {
        self.kept.push_mut(texture).clone()
    }

    /// Writes them to the device, ahead of the next submission.
    pub fn upload(&self, gpu: &Gpu) -> Result<(), RenderError> {
        self.chunks.iter().try_for_each(|(buffer, bytes)| buffer.write(gpu, 0, bytes))
    }
}
