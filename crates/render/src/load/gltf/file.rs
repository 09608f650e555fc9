//! The container: JSON, buffers and URIs.

use std::cell::{Cell, OnceCell};
use std::path::Path;

use base64::Engine;
use gltf::json::{self, Index, Root};

use super::ReadFile;
use crate::load::invalid;
use crate::{RenderError, limits};

const EXTENSIONS: [&str; 7] = [
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// A parsed file with its buffers.
pub(super) struct File {
    pub root: Root,
    buffers: Vec<Vec<u8>>,
    /// What [`File::floats`] has given for each accessor.
    pub decoded: Vec<OnceCell<(Vec<f32>, usize)>>,
    /// Bytes decoded so far. A small file can name the same data over and over.
    spent: Cell<u64>,
}

/// The `index`th of `list`, which holds things called `what`.
pub(super) fn get<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T, RenderError> {
    list.get(index.value()).ok_or_else(|| invalid(format!("there is no {what} {index}")))
}

impl File {
    pub fn open(bytes: &[u8], read: ReadFile) -> Result<Self, RenderError> {
        let (root, mut blob) = parse(bytes)?;
        if !root.asset.version.starts_with("2.") {
            return Err(invalid(format!(
                "it is glTF {}, and only version 2 is supported",
                root.asset.version
            )));
        }
        let mut lacking = root.extensions_required.clone();
        lacking.retain(|name| !EXTENSIONS.contains(&name.as_str()));
        if !lacking.is_empty() {
            let names = lacking.join(" and ");
            return Err(invalid(format!(
                "it requires {names}, which Tiller lacks; export it without"
            )));
        }
        let decoded = vec![OnceCell::new(); root.accessors.len()];
        let mut file = Self { root, buffers: Vec::new(), decoded, spent: Cell::new(0) };
        for (index, buffer) in file.root.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => fetch(uri, read)?,
                None => {
                    blob.take().ok_or_else(|| invalid(format!("buffer {index} has no data")))?
                }
            };
            file.spend(bytes.len(), 1)?;
            file.buffers.push(bytes);
        }
        Ok(file)
    }

    /// Books `count` things of `size` bytes against the limit of one model.
    pub fn spend(&self, count: usize, size: usize) -> Result<(), RenderError> {
        self.spent.set(self.spent.get().saturating_add((count as u64).saturating_mul(size as u64)));
        limits::check("the model's decoded size in bytes", self.spent.get(), limits::MODEL_BYTES)
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(
        &self,
        index: Index<json::buffer::View>,
    ) -> Result<(&[u8], Option<usize>), RenderError> {
        let view = get(&self.root.buffer_views, index, "buffer view")?;
        let (offset, length) =
            (view.byte_offset.map_or(0, |offset| offset.0 as usize), view.byte_length.0 as usize);
        let bytes = self
            .buffers
            .get(view.buffer.value())
            .and_then(|buffer| buffer.get(offset..)?.get(..length));
        let bytes = bytes.ok_or_else(|| {
            invalid(format!("buffer view {index} reaches past the end of its buffer"))
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }
}

fn parse(bytes: &[u8]) -> Result<(Root, Option<Vec<u8>>), RenderError> {
    let from_json = |text: &[u8]| {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        Root::from_slice(text).map_err(|error| invalid(format!("it is not glTF: {error}")))
    };
    if !bytes.starts_with(b"glTF") {
        return Ok((from_json(bytes)?, None));
    }
    // The library subtracts the header's own size from this length unchecked.
    if bytes.get(8..12).is_none_or(|length| u32::from_le(bytemuck::pod_read_unaligned(length)) < 12)
    {
        return Err(invalid("its header is cut short"));
    }
    let glb = gltf::Glb::from_slice(bytes).map_err(invalid)?;
    Ok((from_json(&glb.json)?, glb.bin.map(Into::into)))
}

/// The bytes behind a `data:` URI or a relative path. Nothing else is followed.
pub(super) fn fetch(uri: &str, read: ReadFile) -> Result<Vec<u8>, RenderError> {
    if let Some((header, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        if !header.ends_with(";base64") {
            return Ok(percent_encoding::percent_decode_str(data).collect());
        }
        let decoded =
            base64::engine::general_purpose::STANDARD_NO_PAD.decode(data.trim_end_matches('='));
        return decoded
            .map_err(|error| invalid(format!("an embedded file is not base64: {error}")));
    }
    let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    if path.starts_with('/') || path.split('/').next().is_some_and(|first| first.contains(':')) {
        return Err(invalid(format!(
            "it refers to {uri}, but only embedded data and relative paths are read"
        )));
    }
    read(Path::new(&path)).map_err(invalid)
}
