//! Rows of texels as floats and as bytes.

use std::sync::LazyLock;

use glam::Vec4;
use half::f16;

use crate::Format;

/// Whether [`floats`] and [`append_bytes`] know `format`.
pub(super) fn is_readable(format: Format) -> bool {
    use Format::{R16Float, R32Float, Rgba8Unorm, Rgba16Float, Rgba32Float};
    matches!(format, Rgba8Unorm | Rgba16Float | Rgba32Float | R16Float | R32Float)
}

/// The values of `row`. A lone red channel reads as it does in a shader.
pub(super) fn floats(format: Format, row: &[u8]) -> impl Iterator<Item = Vec4> {
    let half = |bits: u16| f16::from_bits(bits).to_f32();
    row.chunks_exact(format.block_copy_size(None).unwrap_or(4) as usize).map(move |texel| {
        match format {
            Format::Rgba16Float => bytemuck::pod_read_unaligned::<[u16; 4]>(texel).map(half).into(),
            Format::Rgba32Float => bytemuck::pod_read_unaligned(texel),
            Format::R16Float => Vec4::W.with_x(half(bytemuck::pod_read_unaligned(texel))),
            Format::R32Float => Vec4::W.with_x(bytemuck::pod_read_unaligned(texel)),
            _ => from_bytes(bytemuck::pod_read_unaligned(texel)),
        }
    })
}

/// Appends `row` as 8-bit RGBA, and returns how many of its pixels hold a NaN.
pub(super) fn append_bytes(format: Format, row: &[u8], pixels: &mut Vec<[u8; 4]>) -> u64 {
    static HALF_TO_BYTE: LazyLock<Box<[u8; 1 << 16]>> = LazyLock::new(|| {
        Box::new(std::array::from_fn(|bits| to_byte(f16::from_bits(bits as u16).to_f32())))
    });

    let mut nans = 0;
    match (format, bytemuck::try_cast_slice::<u8, [u16; 4]>(row)) {
        (Format::Rgba8Unorm, _) => pixels.extend_from_slice(row.as_chunks().0),
        (Format::Rgba16Float, Ok(texels)) => {
            let table = &**HALF_TO_BYTE;
            pixels.extend(texels.iter().map(|&[r, g, b, a]| {
                [table[r as usize], table[g as usize], table[b as usize], table[a as usize]]
            }));
            // Adding to each lane's magnitude carries into its sign bit exactly when it is above infinity.
            let has_nan = |lanes: u64| {
                ((lanes & 0x7fff_7fff_7fff_7fff) + 0x03ff_03ff_03ff_03ff) & 0x8000_8000_8000_8000
                    != 0
            };
            nans = row
                .as_chunks()
                .0
                .iter()
                .map(|&texel| u64::from(has_nan(u64::from_ne_bytes(texel))))
                .sum();
        }
        _ => pixels.extend(
            floats(format, row).inspect(|color| nans += u64::from(color.is_nan())).map(to_bytes),
        ),
    }
    nans
}

/// NaN becomes 0.
fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

pub(super) fn to_bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(to_byte)
}

pub(super) fn from_bytes(pixel: [u8; 4]) -> Vec4 {
    Vec4::from(pixel.map(f32::from)) / 255.0
}
