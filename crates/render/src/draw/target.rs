//! Turns commands into textures.

use std::cell::Cell;

use glam::{UVec2, Vec4};
use wgpu::TextureFormatFeatureFlags;

use super::pass::Pass;
use crate::shader::{Bindings, Builtin};
use crate::{
    Command, DrawState, Format, Gpu, Placed, Region, RenderError, Texture, TextureDesc, limits,
    shader,
};

const DEPTH_FORMAT: Format = Format::Depth32Float;
static RESOLVE: Builtin = shader!("resolve.wgsl");
static STRAIGHTEN: Builtin = shader!("straighten.wgsl");
static COPY_DEPTH: Builtin = shader!("depth.wgsl");

/// How much was drawn, whether or not it was in sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawStats {
    /// Triangles, over all instances.
    pub triangles: u64,
    /// Draws.
    pub draw_calls: u64,
}

thread_local! {
    /// For each thread apart, so that an export does not add to the editor's count.
    static DRAWN: Cell<Option<DrawStats>> = const { Cell::new(None) };
}

impl DrawStats {
    /// What targets have drawn on this thread since the last call, or `None` if none has run.
    pub fn take() -> Option<Self> {
        DRAWN.take()
    }

    fn count(draws: &[Placed]) {
        let mut stats = DRAWN.get().unwrap_or_default();
        stats.draw_calls += draws.len() as u64;
        stats.triangles += draws.iter().map(|placed| placed.draw.triangle_count()).sum::<u64>();
        DRAWN.set(Some(stats));
    }
}

/// What to draw a command into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The result's size, format and mip levels, and the samples per pixel to draw with.
    /// A sample count that the device lacks gives way to the nearest that it has.
    pub desc: TextureDesc,
    /// The background. Its alpha is straight, as is the result's.
    pub clear: Vec4,
    /// Whether draws can hide each other by depth.
    pub depth: bool,
}

/// What a command's surfaces look like before they are lit.
pub struct GeometryBuffers {
    /// World-space normals of lit draws, from -1 to 1, with alpha 1 where there is one.
    pub normals: Texture,
    /// Depth from 0 at the near plane to 1 at the far one, in red.
    pub depth: Texture,
}

impl Target {
    /// An antialiased target with depth, on opaque black.
    pub fn new(size: UVec2, format: Format) -> Self {
        Self {
            desc: TextureDesc { samples: 4, ..TextureDesc::new(size, format) },
            clear: Vec4::W,
            depth: true,
        }
    }

    /// Draws `command`, starting from `state`.
    pub fn render(
        &self,
        gpu: &Gpu,
        command: &Command,
        state: &DrawState,
    ) -> Result<Texture, RenderError> {
        self.render_draws(gpu, &command.walk(state)?)
    }

    /// Draws `command` once more, without antialiasing, for its normals and depth.
    pub fn render_geometry(
        &self,
        gpu: &Gpu,
        command: &Command,
        state: &DrawState,
    ) -> Result<GeometryBuffers, RenderError> {
        let (size, draws) = (self.desc.size, command.walk(state)?);
        check_load(&draws)?;
        let normals = Texture::new(gpu, size, Texture::WORKING_FORMAT)?;
        let attachment = Texture::new(gpu, size, DEPTH_FORMAT)?;
        let (region, depth) = (Region::whole(size), Some(&attachment));
        let pass = Pass {
            size,
            region,
            clear: Vec4::ZERO,
            color: &normals,
            resolve: None,
            depth,
            geometry_only: true,
        };
        pass.run(gpu, &draws)?;
        // Perspective crowds depths near 1, where half floats would leave a few steps for a whole scene.
        if !gpu.device().features().contains(wgpu::Features::FLOAT32_FILTERABLE) {
            return Ok(GeometryBuffers { normals, depth: attachment });
        }
        let depth = Texture::new(gpu, size, Format::R32Float)?;
        COPY_DEPTH.fill(gpu, &depth, &Bindings::new().texture("depth", &attachment))?;
        Ok(GeometryBuffers { normals, depth })
    }

    pub(crate) fn render_draws(&self, gpu: &Gpu, draws: &[Placed]) -> Result<Texture, RenderError> {
        let picture = Texture::with_desc(gpu, TextureDesc { samples: 1, ..self.desc })?;
        let whole = Region::whole(self.desc.size);
        match self.region(draws)? {
            Some(region) if region == whole || self.samples(gpu) == 1 => {
                self.draw_into(gpu, draws, whole, &picture)?;
            }
            Some(region) => {
                let part = Texture::new(gpu, region.size, self.desc.format)?;
                self.clear_texture(gpu, &picture)?;
                let origin = wgpu::Origin3d { x: region.origin.x, y: region.origin.y, z: 0 };
                let place = wgpu::TexelCopyTextureInfo { origin, ..picture.raw().as_image_copy() };
                self.draw_into(gpu, draws, region, &part)?;
                gpu.submit(|encoder| {
                    encoder.copy_texture_to_texture(
                        part.raw().as_image_copy(),
                        place,
                        part.raw().size(),
                    );
                })?;
            }
            None => self.clear_texture(gpu, &picture)?,
        }
        if self.desc.mips {
            picture.generate_mips(gpu)?;
        }
        Ok(picture)
    }

    /// Counts `draws` and finds the part of the picture that they can touch.
    pub(crate) fn region(&self, draws: &[Placed]) -> Result<Option<Region>, RenderError> {
        let size = self.desc.size;
        limits::check_size(size)?;
        check_load(draws)?;
        DrawStats::count(draws);
        Ok(draws
            .iter()
            .filter_map(|placed| placed.region(size))
            .reduce(Region::union)
            .map(|it| it.padded(size)))
    }

    /// Draws `region` of the picture into `result`, which has the region's size.
    pub(crate) fn draw_into(
        &self,
        gpu: &Gpu,
        draws: &[Placed],
        region: Region,
        result: &Texture,
    ) -> Result<(), RenderError> {
        if self.clear.w >= 1.0 || self.desc.format.components() < 4 {
            return self.blend_into(gpu, draws, region, result, self.clear.with_w(1.0));
        }
        let blended = Texture::new(gpu, region.size, self.desc.format)?;
        self.blend_into(gpu, draws, region, &blended, self.clear.with_w(1.0) * self.clear.w)?;
        STRAIGHTEN.fill(
            gpu,
            result,
            &Bindings::new().texture("blended", &blended).value("background", self.clear),
        )
    }

    fn blend_into(
        &self,
        gpu: &Gpu,
        draws: &[Placed],
        region: Region,
        result: &Texture,
        clear: Vec4,
    ) -> Result<(), RenderError> {
        let samples = self.samples(gpu);
        let attachment = |format| {
            Texture::with_desc(
                gpu,
                TextureDesc { samples, ..TextureDesc::new(region.size, format) },
            )
        };
        let multisampled = (samples > 1).then(|| attachment(self.desc.format)).transpose()?;
        let depth = self.depth && draws.iter().any(|placed| placed.draw.raster.needs_depth());
        let depth = depth.then(|| attachment(DEPTH_FORMAT)).transpose()?;
        // Mesa's software driver compiles its own resolve afresh in every process. Ours it keeps in its disk cache.
        let own_resolve =
            multisampled.as_ref().filter(|_| gpu.is_software_vulkan() && samples == 4);
        let pass = Pass {
            size: self.desc.size,
            region,
            clear,
            color: multisampled.as_ref().unwrap_or(result),
            resolve: (multisampled.is_some() && own_resolve.is_none()).then_some(result),
            depth: depth.as_ref(),
            geometry_only: false,
        };
        pass.run(gpu, draws)?;
        own_resolve.map_or(Ok(()), |samples| {
            RESOLVE.fill(gpu, result, &Bindings::new().texture("samples", samples))
        })
    }

    fn clear_texture(&self, gpu: &Gpu, color: &Texture) -> Result<(), RenderError> {
        let (size, clear) = (color.size(), self.clear);
        let pass = Pass {
            size,
            region: Region::whole(size),
            clear,
            color,
            resolve: None,
            depth: None,
            geometry_only: false,
        };
        pass.run(gpu, &[])
    }

    fn samples(&self, gpu: &Gpu) -> u32 {
        let [color, depth] = [self.desc.format, DEPTH_FORMAT]
            .map(|it| gpu.adapter().get_texture_format_features(it).flags);
        if self.desc.samples <= 1 || !color.contains(TextureFormatFeatureFlags::MULTISAMPLE_RESOLVE)
        {
            return 1;
        }
        let usable =
            [2, 4, 8].into_iter().filter(|&count| (color & depth).sample_count_supported(count));
        usable.min_by_key(|count| count.abs_diff(self.desc.samples)).unwrap_or(1)
    }
}

fn check_load(draws: &[Placed]) -> Result<(), RenderError> {
    let vertices =
        draws.iter().map(|placed| placed.draw.vertex_count()).fold(0, u64::saturating_add);
    limits::check("the number of vertices drawn", vertices, limits::DRAWN_VERTICES)
}
