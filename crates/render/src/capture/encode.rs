//! Pictures as files.

use std::io::Write;

use crate::{Picture, RenderError};

const JPEG_QUALITY: u8 = 90;

impl Picture {
    /// The picture as an 8-bit RGBA PNG, compressed for speed.
    pub fn to_png(&self) -> Result<Vec<u8>, RenderError> {
        let mut file = Vec::new();
        self.write_png(&mut file).map_err(unencodable)?;
        Ok(file)
    }

    fn write_png(&self, file: &mut Vec<u8>) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(file, self.size().x, self.size().y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        self.each_row(|row| stream.write_all(row))?;
        stream.finish()?;
        writer.finish()
    }

    /// The picture as a JPEG. What is see-through is shown on black.
    pub fn to_jpeg(&self) -> Result<Vec<u8>, RenderError> {
        let mut pixels = self.to_rgba8();
        for [r, g, b, alpha] in
            pixels.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX)
        {
            for channel in [r, g, b] {
                *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
            }
        }
        let mut file = Vec::new();
        // The limit on a picture's side is far below what 16 bits hold.
        let (width, height) = (self.size().x as u16, self.size().y as u16);
        let encoder = jpeg_encoder::Encoder::new(&mut file, JPEG_QUALITY);
        encoder
            .encode(&pixels, width, height, jpeg_encoder::ColorType::Rgba)
            .map_err(unencodable)?;
        Ok(file)
    }
}

fn unencodable(error: impl std::fmt::Display) -> RenderError {
    RenderError::Invalid(format!("the picture could not be encoded: {error}"))
}
