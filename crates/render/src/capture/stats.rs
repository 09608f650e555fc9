//! Facts about a picture, for those who cannot look at it.

use glam::{DVec4, UVec2, Vec4};

use crate::{Picture, Region};

/// What a picture holds, measured on its 8-bit pixels.
///
/// Content is what differs from the background. For a texture, which has none, it is what is not fully transparent
/// if anything is, and otherwise what is not black.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureStats {
    /// The mean of each channel, from 0 to 1.
    pub mean: Vec4,
    /// The share of pixels that are content.
    pub coverage: f32,
    /// The rectangle around the content.
    pub content: Option<Region>,
    /// Pixels with a NaN in any channel. Only a float texture or an exact capture can hold one.
    pub nan_count: u64,
}

impl Picture {
    /// Measures the picture.
    pub fn stats(&self) -> PictureStats {
        let word = u32::from_le_bytes;
        let (mask, empty) = match self.background {
            Some(_) => (u32::MAX, word(self.outside())),
            None if self.pixels.iter().any(|pixel| pixel[3] == 0) => (word([0, 0, 0, 255]), 0),
            None => (word([255, 255, 255, 0]), 0),
        };
        let is_content = |pixel: &[u8; 4]| word(*pixel) & mask != empty;

        let total = f64::from(self.size().element_product());
        let mut sum =
            DVec4::from(self.outside().map(f64::from)) * (total - self.pixels.len() as f64);
        let (mut covered, mut content) = (0, None::<Region>);
        for (row, y) in self.region_rows().zip(0..) {
            sum += channel_sums(row);
            let count: u32 = row.iter().map(|pixel| u32::from(is_content(pixel))).sum();
            if count == 0 {
                continue;
            }
            covered += count;
            let first = row.iter().position(is_content).unwrap_or(0) as u32;
            let last = row.iter().rposition(is_content).unwrap_or(0) as u32;
            let span = Region {
                origin: self.region.origin + UVec2::new(first, y),
                size: UVec2::new(last - first + 1, 1),
            };
            content = Some(content.map_or(span, |above| above.union(span)));
        }
        let (mean, coverage) =
            ((sum / total / 255.0).as_vec4(), (f64::from(covered) / total) as f32);
        PictureStats { mean, coverage, content, nan_count: self.nan_count }
    }
}

fn channel_sums(row: &[[u8; 4]]) -> DVec4 {
    // Two channels share a word, and 256 pixels cannot overflow its halves. This form vectorises.
    let runs = row.chunks(256).map(|run| {
        let (mut red_blue, mut green_alpha) = (0u32, 0u32);
        for pixel in run {
            let word = u32::from_le_bytes(*pixel);
            red_blue += word & 0x00ff_00ff;
            green_alpha += (word >> 8) & 0x00ff_00ff;
        }
        DVec4::from(
            [red_blue & 0xffff, green_alpha & 0xffff, red_blue >> 16, green_alpha >> 16]
                .map(f64::from),
        )
    });
    runs.sum()
}
