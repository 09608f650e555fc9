//! Picture files.

use std::io::Cursor;
use std::path::Path;

use glam::UVec2;
use half::f16;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::invalid;
use crate::{Format, Gpu, RenderError, Texture, limits};

/// Decodes a picture file into a texture with mip levels, upright and with its values as they are stored.
///
/// `path` tells the format only where the bytes do not.
pub fn load_image(gpu: &Gpu, bytes: &[u8], path: &Path) -> Result<Texture, RenderError> {
    let mut decoder = open(bytes, ImageFormat::from_path(path).ok())?;
    let orientation = decoder.orientation().map_err(invalid)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(invalid)?;
    image.apply_orientation(orientation);
    if image.color().bytes_per_pixel() == image.color().channel_count() {
        return upload(gpu, image, Format::Rgba8Unorm);
    }
    let size = UVec2::new(image.width(), image.height());
    let halves: Vec<_> =
        image.into_rgba32f().iter().map(|value| f16::from_f32(*value).min(f16::MAX)).collect();
    Texture::with_mips(gpu, size, Format::Rgba16Float, bytemuck::cast_slice(&halves))
}

/// Decodes a model's texture into one of the two 8-bit RGBA formats.
pub(super) fn load_map(gpu: &Gpu, bytes: &[u8], format: Format) -> Result<Texture, RenderError> {
    upload(gpu, DynamicImage::from_decoder(open(bytes, None)?).map_err(invalid)?, format)
}

fn open(bytes: &[u8], fallback: Option<ImageFormat>) -> Result<impl ImageDecoder, RenderError> {
    let format = image::guess_format(bytes).ok().or(fallback);
    let format = format
        .ok_or_else(|| invalid("it is not a PNG, JPEG, GIF, WebP, BMP, TGA or HDR picture"))?;
    let decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(invalid)?;
    limits::check_size(decoder.dimensions().into())?;
    Ok(decoder)
}

fn upload(gpu: &Gpu, image: DynamicImage, format: Format) -> Result<Texture, RenderError> {
    Texture::with_mips(gpu, UVec2::new(image.width(), image.height()), format, &image.into_rgba8())
}
