//! Pictures, and what a cue can say about them.

mod compare;
mod facts;
mod motion;

use std::io::Cursor;
use std::sync::Arc;

pub(crate) use compare::Tolerance;
pub(crate) use facts::Facts;
use image::{ImageFormat, ImageResult, RgbaImage};
pub(crate) use motion::Motion;

/// The bytes of a PNG file.
pub type Png = Arc<[u8]>;

/// A PNG together with its pixels.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub png: Png,
    pixels: RgbaImage,
}

impl Picture {
    pub fn decode(png: Vec<u8>) -> ImageResult<Self> {
        let pixels = image::load_from_memory_with_format(&png, ImageFormat::Png)?.into_rgba8();
        Ok(Self { png: png.into(), pixels })
    }

    fn encode(pixels: RgbaImage) -> ImageResult<Self> {
        let mut png = Cursor::new(Vec::new());
        pixels.write_to(&mut png, ImageFormat::Png)?;
        Ok(Self { png: png.into_inner().into(), pixels })
    }

    /// The picture as a PNG that is slow to write and small to keep.
    pub fn compressed(&self) -> ImageResult<Vec<u8>> {
        use image::codecs::png::{CompressionType, FilterType, PngEncoder};
        let mut png = Vec::new();
        self.pixels.write_with_encoder(PngEncoder::new_with_quality(
            &mut png,
            CompressionType::Best,
            FilterType::Adaptive,
        ))?;
        Ok(png)
    }

    fn size(&self) -> String {
        format!("{}x{}", self.pixels.width(), self.pixels.height())
    }

    /// Each pixel's RGBA. What is fully transparent has no colour.
    fn visible(&self) -> impl Iterator<Item = [u8; 4]> {
        self.pixels
            .as_raw()
            .as_chunks()
            .0
            .iter()
            .map(|&pixel: &[u8; 4]| if pixel[3] == 0 { [0; 4] } else { pixel })
    }

    #[cfg(test)]
    fn painted(paint: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        Self::encode(RgbaImage::from_fn(160, 90, |x, y| paint(x, y).into())).unwrap()
    }
}
