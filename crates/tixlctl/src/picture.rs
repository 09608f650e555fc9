//! Pictures in memory, of a bounded size.

use std::io::Cursor;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbImage, Rgba, RgbaImage};
use tiller_protocol::Captured;

/// The picture in a `screenshot` reply, whether it came inline or went to a file.
pub fn decode(shot: &Captured) -> Result<DynamicImage> {
    match (&shot.png_base64, &shot.path) {
        (Some(text), _) => Ok(image::load_from_memory_with_format(
            &BASE64_STANDARD.decode(text)?,
            ImageFormat::Png,
        )?),
        (None, Some(path)) => image::open(path).with_context(|| format!("cannot read {path}")),
        (None, None) => anyhow::bail!("the editor's reply has no picture"),
    }
}

/// Scales a picture down, if need be, until it fits the box.
pub fn shrink(picture: DynamicImage, width: u32, height: u32) -> DynamicImage {
    if picture.width() > width || picture.height() > height {
        picture.thumbnail(width, height)
    } else {
        picture
    }
}

/// Lays a picture over a dark checkerboard, so that transparent and black can be told apart.
pub fn flatten(picture: &RgbaImage) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let Rgba([red, green, blue, alpha]) = *picture.get_pixel(x, y);
        let (ground, alpha) = (if (x / 8 + y / 8) % 2 == 0 { 34 } else { 46 }, u32::from(alpha));
        image::Rgb(
            [red, green, blue]
                .map(|value| ((u32::from(value) * alpha + ground * (255 - alpha)) / 255) as u8),
        )
    })
}

/// Encodes a picture as PNG or, if that takes more than `limit` bytes, as the best JPEG that does not.
pub fn encode_within(picture: &RgbImage, limit: usize) -> Result<(Vec<u8>, ImageFormat)> {
    let (mut bytes, mut format) = (Vec::new(), ImageFormat::Png);
    picture.write_to(&mut Cursor::new(&mut bytes), format)?;
    for quality in [88, 70, 40, 10] {
        if bytes.len() <= limit {
            break;
        }
        (bytes, format) = (Vec::new(), ImageFormat::Jpeg);
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))?;
    }
    Ok((bytes, format))
}
