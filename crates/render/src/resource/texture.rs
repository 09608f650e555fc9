//! Two-dimensional textures.

use std::sync::{Arc, Mutex};

use glam::UVec2;
use rustc_hash::FxHashMap;
pub use wgpu::TextureFormat as Format;
use wgpu::TextureUsages;

use super::ledger::{Allocation, Lease, RawTexture, Shape};
use crate::device::lock;
use crate::{Gpu, RenderError, limits};

/// The size and kind of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureDesc {
    /// Width and height in pixels.
    pub size: UVec2,
    /// The format of a texel.
    pub format: Format,
    /// Whether it has a full chain of mip levels.
    pub mips: bool,
    /// Samples per pixel.
    pub samples: u32,
}

impl TextureDesc {
    /// One level, one sample.
    pub fn new(size: UVec2, format: Format) -> Self {
        Self { size, format, mips: false, samples: 1 }
    }

    /// The number of mip levels.
    pub fn levels(&self) -> u32 {
        if self.mips { self.size.max_element().max(1).ilog2() + 1 } else { 1 }
    }

    /// The size of mip level `level`.
    pub fn level_size(&self, level: u32) -> UVec2 {
        (self.size >> level.min(31)).max(UVec2::ONE)
    }

    /// The bytes of one texel.
    pub fn texel_bytes(&self) -> u32 {
        self.format.block_copy_size(None).unwrap_or(4)
    }

    /// The bytes of all levels and samples.
    pub fn bytes(&self) -> u64 {
        let texels: u64 = (0..self.levels())
            .map(|level| self.level_size(level).as_u64vec2().element_product())
            .sum();
        texels * u64::from(self.texel_bytes() * self.samples)
    }

    pub(super) fn view_count(&self) -> u64 {
        if self.levels() > 1 { u64::from(self.levels()) + 1 } else { 1 }
    }

    fn extent(&self) -> wgpu::Extent3d {
        wgpu::Extent3d { width: self.size.x, height: self.size.y, depth_or_array_layers: 1 }
    }
}

/// A picture on the GPU, with its origin top left. Two are equal when they are the same texture.
#[derive(Clone)]
pub struct Texture(Arc<Inner>);

struct Inner {
    desc: TextureDesc,
    raw: RawTexture,
    derived: Mutex<Option<(u64, Texture)>>,
    _lease: Lease,
}

impl Texture {
    /// The format of pictures between operators.
    pub const WORKING_FORMAT: Format = Format::Rgba16Float;

    /// A texture to draw into, from the pool. It holds whatever its last user left.
    pub fn new(gpu: &Gpu, size: UVec2, format: Format) -> Result<Self, RenderError> {
        Self::with_desc(gpu, TextureDesc::new(size, format))
    }

    /// As [`Texture::new`], with mip levels or several samples.
    pub fn with_desc(gpu: &Gpu, desc: TextureDesc) -> Result<Self, RenderError> {
        let mut lease = lease(gpu, desc)?;
        let raw = match lease.reuse() {
            Some(Allocation::Texture(raw)) => raw,
            _ => create(gpu, desc)?,
        };
        lease.recycle(Allocation::Texture(raw.clone()));
        Ok(Self(Arc::new(Inner { desc, raw, derived: Mutex::default(), _lease: lease })))
    }

    /// A texture whose first level holds `texels`: rows from the top, with no padding.
    pub fn with_data(gpu: &Gpu, desc: TextureDesc, texels: &[u8]) -> Result<Self, RenderError> {
        let lease = lease(gpu, desc)?;
        let raw = create(gpu, desc)?;
        let bytes_per_row = Some(desc.size.x * desc.texel_bytes());
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let (texture, texels) = (raw.texture.clone(), texels.to_vec());
        gpu.write(move |queue| {
            queue.write_texture(texture.as_image_copy(), &texels, layout, desc.extent())
        });
        Ok(Self(Arc::new(Inner { desc, raw, derived: Mutex::default(), _lease: lease })))
    }

    /// As [`Texture::with_data`], with mip levels made from the `texels`.
    pub fn with_mips(
        gpu: &Gpu,
        size: UVec2,
        format: Format,
        texels: &[u8],
    ) -> Result<Self, RenderError> {
        let desc = TextureDesc { mips: true, ..TextureDesc::new(size, format) };
        let texture = Self::with_data(gpu, desc, texels)?;
        texture.generate_mips(gpu)?;
        Ok(texture)
    }

    /// The shared one-pixel texture of a colour, which lives as long as the device. For defaults only.
    pub fn solid(gpu: &Gpu, rgba: [u8; 4]) -> Result<Self, RenderError> {
        let cache = gpu.cache::<Mutex<FxHashMap<[u8; 4], Texture>>>();
        let mut solids = lock(&cache);
        if let Some(texture) = solids.get(&rgba) {
            return Ok(texture.clone());
        }
        let texture =
            Self::with_data(gpu, TextureDesc::new(UVec2::ONE, Format::Rgba8Unorm), &rgba)?;
        solids.insert(rgba, texture.clone());
        Ok(texture)
    }

    /// What `make` makes of this finished texture. The result for the latest `key` is kept for as long as it lives.
    pub fn derived(
        &self,
        key: u64,
        make: impl FnOnce() -> Result<Self, RenderError>,
    ) -> Result<Self, RenderError> {
        if let Some((_, known)) = lock(&self.0.derived).as_ref().filter(|(known, _)| *known == key)
        {
            return Ok(known.clone());
        }
        let made = make()?;
        *lock(&self.0.derived) = Some((key, made.clone()));
        Ok(made)
    }

    /// Its size and kind.
    pub fn desc(&self) -> &TextureDesc {
        &self.0.desc
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.0.desc.size
    }

    /// The GPU memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.0.desc.bytes()
    }

    /// Width over height.
    pub fn aspect(&self) -> f32 {
        self.size().x as f32 / self.size().y as f32
    }

    /// The format of a texel.
    pub fn format(&self) -> Format {
        self.0.desc.format
    }

    /// The wgpu texture. Keep this handle for as long as it is in use, or the pool hands it to someone else.
    pub fn raw(&self) -> &wgpu::Texture {
        &self.0.raw.texture
    }

    /// The view of all levels, for sampling.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.0.raw.views[0]
    }

    /// The view of one mip level, for drawing into. A level past the last gives the last.
    pub fn level_view(&self, level: u32) -> &wgpu::TextureView {
        let views = &self.0.raw.views;
        &views[(level as usize + 1).min(views.len() - 1)]
    }
}

fn lease(gpu: &Gpu, desc: TextureDesc) -> Result<Lease, RenderError> {
    limits::check_size(desc.size)?;
    let longest = gpu.limits().max_texture_dimension_2d;
    limits::check("the picture's longer side", desc.size.max_element().into(), longest.into())?;
    gpu.ledger().lease(Shape::Texture(desc))
}

fn create(gpu: &Gpu, desc: TextureDesc) -> Result<RawTexture, RenderError> {
    let mut usage = TextureUsages::RENDER_ATTACHMENT;
    // wgpu's OpenGL backend draws nothing into a multisampled texture that shaders may read.
    if desc.samples == 1 || gpu.info().backend != wgpu::Backend::Gl {
        usage |= TextureUsages::TEXTURE_BINDING;
    }
    if desc.samples == 1 && !desc.format.is_depth_stencil_format() {
        usage |= TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    }
    gpu.checked(|| {
        let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: desc.extent(),
            mip_level_count: desc.levels(),
            sample_count: desc.samples,
            dimension: wgpu::TextureDimension::D2,
            format: desc.format,
            usage: usage & gpu.adapter().get_texture_format_features(desc.format).allowed_usages,
            view_formats: &[],
        });
        let levels =
            (0..desc.view_count() as u32 - 1).map(|base_mip_level| wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            });
        let views = std::iter::once(Default::default())
            .chain(levels)
            .map(|view| texture.create_view(&view))
            .collect();
        RawTexture { texture, views }
    })
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({}x{} {:?})", self.size().x, self.size().y, self.format())
    }
}
