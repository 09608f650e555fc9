//! Pictures on the CPU.

use glam::{UVec2, Vec4};

use super::readback::Layout;
use super::texels;
use crate::Region;

/// A picture with straight alpha. It stores only the region that was drawn on, and one colour for the rest.
#[derive(Clone, Debug)]
pub struct Picture {
    size: UVec2,
    pub(super) region: Region,
    pub(super) pixels: Vec<[u8; 4]>,
    /// The same pixels as floats, if they were asked for.
    floats: Vec<Vec4>,
    /// What a drawn picture was drawn on.
    pub(super) background: Option<Vec4>,
    pub(super) nan_count: u64,
}

impl Picture {
    pub(super) fn decode(layout: &Layout, bytes: &[u8]) -> Self {
        let Layout { size, region, format, background, exact } = *layout;
        let rows = bytes
            .chunks_exact(layout.stride() as usize)
            .map(|row| &row[..layout.row_bytes() as usize]);
        let mut pixels = Vec::with_capacity(region.size.element_product() as usize);
        let nan_count =
            rows.clone().map(|row| texels::append_bytes(format, row, &mut pixels)).sum();
        let floats = if exact {
            rows.flat_map(|row| texels::floats(format, row)).collect()
        } else {
            Vec::new()
        };
        Self { size, region, pixels, floats, background, nan_count }
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The colour at a pixel, counted from the top left: as the GPU held it if the capture was exact, else in 255ths.
    pub fn pixel(&self, at: UVec2) -> Option<Vec4> {
        let Region { origin, size } = self.region;
        if !(at.cmpge(origin) & at.cmplt(origin + size)).all() {
            return self.background.filter(|_| at.cmplt(self.size).all());
        }
        let index = ((at.y - origin.y) * size.x + at.x - origin.x) as usize;
        self.floats
            .get(index)
            .copied()
            .or_else(|| self.pixels.get(index).copied().map(texels::from_bytes))
    }

    /// All of it as 8-bit RGBA, row by row from the top.
    pub fn to_rgba8(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size.element_product() as usize * 4);
        let Ok(()) = self.each_row(|row| {
            bytes.extend_from_slice(row);
            Ok::<_, !>(())
        });
        bytes
    }

    pub(super) fn outside(&self) -> [u8; 4] {
        texels::to_bytes(self.background.unwrap_or_default())
    }

    pub(super) fn region_rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.pixels.chunks_exact(self.region.size.x.max(1) as usize)
    }

    /// Hands out the full rows from the top, without ever holding them all.
    pub(super) fn each_row<E>(
        &self,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let empty = vec![self.outside(); self.size.x as usize];
        let mut composed = empty.clone();
        let (origin, end) = (self.region.origin, self.region.end());
        (0..origin.y).try_for_each(|_| take(empty.as_flattened()))?;
        for row in self.region_rows() {
            composed[origin.x as usize..end.x as usize].copy_from_slice(row);
            take(composed.as_flattened())?;
        }
        (end.y..self.size.y).try_for_each(|_| take(empty.as_flattened()))
    }
}
