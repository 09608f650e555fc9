//! Running a shader on its own: over every pixel of a texture, or as a compute kernel.

use glam::UVec2;
use naga::ShaderStage;

use super::bindings::Layers;
use super::{Bindings, Builtin, DrawPipeline, Shader, Uniforms};
use crate::{Format, Gpu, RenderError, Sampling, Texture, limits};

static HALVE: Builtin = crate::shader!("halve.wgsl");

impl Texture {
    /// Fills every mip level after the first by halving the one before.
    pub fn generate_mips(&self, gpu: &Gpu) -> Result<(), RenderError> {
        let halving = Bindings::new()
            .constant("IS_8_BIT", self.format() == Format::Rgba8Unorm)
            .sampler("pixels", Sampling::CLAMP.nearest());
        (1..self.desc().levels()).try_for_each(|level| {
            let bindings = halving.clone().texture_level("source", self, level - 1);
            HALVE.fill_level(gpu, self, level, &bindings)
        })
    }
}

impl Shader {
    /// Runs the fragment entry point over a new texture in the working format.
    pub fn image(
        &self,
        gpu: &Gpu,
        size: UVec2,
        bindings: &Bindings,
    ) -> Result<Texture, RenderError> {
        let target = Texture::new(gpu, size, Texture::WORKING_FORMAT)?;
        self.fill(gpu, &target, bindings)?;
        Ok(target)
    }

    /// Runs the fragment entry point over the first level of `target`. It gets `uv` at location 0.
    ///
    /// The `resolution` of `#import image` is the target's size.
    pub fn fill(
        &self,
        gpu: &Gpu,
        target: &Texture,
        bindings: &Bindings,
    ) -> Result<(), RenderError> {
        self.fill_level(gpu, target, 0, bindings)
    }

    /// As [`Shader::fill`], over any mip level.
    pub fn fill_level(
        &self,
        gpu: &Gpu,
        target: &Texture,
        level: u32,
        bindings: &Bindings,
    ) -> Result<(), RenderError> {
        let own = Bindings::new().value("resolution", target.desc().level_size(level).as_vec2());
        let mut uniforms = Uniforms::default();
        let call = self.prepare_draw(
            gpu,
            &DrawPipeline::new(target.format()),
            &[bindings, &own],
            &mut uniforms,
        )?;
        // A pooled texture holds an old picture, which must not show where pixels are discarded.
        let load = if self.code().contains("discard") {
            wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)
        } else {
            wgpu::LoadOp::Load
        };
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment {
            view: target.level_view(level),
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        uniforms.upload(gpu)?;
        gpu.submit(|encoder| {
            let descriptor = wgpu::RenderPassDescriptor {
                color_attachments: &[Some(color)],
                ..Default::default()
            };
            let mut pass = encoder.begin_render_pass(&descriptor);
            call.bind(&mut pass);
            pass.draw(0..3, 0..1);
        })
    }

    /// Runs the compute entry point for each `global_invocation_id.x` below `count`, and on to the end of a workgroup.
    pub fn dispatch(&self, gpu: &Gpu, count: u32, bindings: &Bindings) -> Result<(), RenderError> {
        let entry = self
            .entry_point(ShaderStage::Compute)
            .ok_or_else(|| self.error("there is no @compute function"))?;
        let groups = count.div_ceil(entry.workgroup_size[0].max(1));
        let most = gpu.limits().max_compute_workgroups_per_dimension;
        limits::check(
            "the number of workgroups (raise @workgroup_size)",
            groups.into(),
            most.into(),
        )?;
        let mut uniforms = Uniforms::default();
        let call = self.prepare_kernel(gpu, &[bindings], &mut uniforms)?;
        uniforms.upload(gpu)?;
        gpu.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            call.bind(&mut pass);
            pass.dispatch_workgroups(groups, 1, 1);
        })
    }

    /// Makes the pipeline that [`Shader::dispatch`], or [`Shader::fill`] on a `format`, will need with these constants.
    pub fn warm_up(
        &self,
        gpu: &Gpu,
        format: Format,
        bindings: &Bindings,
    ) -> Result<(), RenderError> {
        let (program, layers) = (self.program(gpu)?, Layers(&[bindings]));
        match self.entry_point(ShaderStage::Compute) {
            Some(_) => program.kernel_pipeline(gpu, self, layers).map(drop),
            None => program.draw_pipeline(gpu, self, &DrawPipeline::new(format), layers).map(drop),
        }
    }
}
