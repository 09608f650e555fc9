//! A pipeline with its bind groups, ready for a pass.

use std::num::NonZeroU64;

use wgpu::{BindingResource, BindingType, BufferBindingType, TextureSampleType};

use super::bindings::Layers;
use super::interface::Resource;
use super::program::Program;
use super::{Bindings, Builtin, DrawPipeline, Shader, Uniforms};
use crate::{Buffer, Gpu, RenderError, Texture};

/// Copies a texture that cannot be sampled, such as a depth buffer, to one that can.
static LOAD: Builtin = crate::shader!("load.wgsl");

const FILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: true };

fn is_filterable(gpu: &Gpu, texture: &Texture) -> bool {
    texture.format().sample_type(None, Some(gpu.device().features())) == Some(FILTERABLE)
}

/// A shader bound to its values. Keep the [`Bindings`] and [`Uniforms`] it was made from until it is submitted.
pub struct Call<P = wgpu::RenderPipeline> {
    pipeline: P,
    groups: Vec<(u32, wgpu::BindGroup)>,
}

impl Call {
    /// Sets the pipeline and bind groups for the draws that follow.
    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        self.groups.iter().for_each(|(index, group)| pass.set_bind_group(*index, group, &[]));
    }
}

impl Call<wgpu::ComputePipeline> {
    /// Sets the pipeline and bind groups for the dispatches that follow.
    pub fn bind(&self, pass: &mut wgpu::ComputePass) {
        pass.set_pipeline(&self.pipeline);
        self.groups.iter().for_each(|(index, group)| pass.set_bind_group(*index, group, &[]));
    }
}

enum Bound {
    /// With an offset and a size.
    Buffer(Buffer, u64, Option<NonZeroU64>),
    /// Whole, or one level of it.
    Texture(Texture, Option<u32>),
    Sampler(wgpu::Sampler),
}

impl Bound {
    fn entry(&self, binding: u32) -> wgpu::BindGroupEntry<'_> {
        let resource = match self {
            &Self::Buffer(ref buffer, offset, size) => {
                BindingResource::Buffer(wgpu::BufferBinding { buffer: buffer.raw(), offset, size })
            }
            Self::Texture(texture, None) => BindingResource::TextureView(texture.view()),
            Self::Texture(texture, Some(level)) => {
                BindingResource::TextureView(texture.level_view(*level))
            }
            Self::Sampler(sampler) => BindingResource::Sampler(sampler),
        };
        wgpu::BindGroupEntry { binding, resource }
    }
}

impl Shader {
    /// Prepares a draw. Of the `layers`, the first to have a name wins.
    pub fn prepare_draw(
        &self,
        gpu: &Gpu,
        state: &DrawPipeline,
        layers: &[&Bindings],
        uniforms: &mut Uniforms,
    ) -> Result<Call, RenderError> {
        let program = self.program(gpu)?;
        let pipeline = program.draw_pipeline(gpu, self, state, Layers(layers))?;
        Ok(Call { pipeline, groups: self.bind_groups(gpu, &program, Layers(layers), uniforms)? })
    }

    /// Prepares a dispatch of the compute entry point.
    pub fn prepare_kernel(
        &self,
        gpu: &Gpu,
        layers: &[&Bindings],
        uniforms: &mut Uniforms,
    ) -> Result<Call<wgpu::ComputePipeline>, RenderError> {
        let program = self.program(gpu)?;
        let pipeline = program.kernel_pipeline(gpu, self, Layers(layers))?;
        Ok(Call { pipeline, groups: self.bind_groups(gpu, &program, Layers(layers), uniforms)? })
    }

    fn bind_groups(
        &self,
        gpu: &Gpu,
        program: &Program,
        layers: Layers,
        uniforms: &mut Uniforms,
    ) -> Result<Vec<(u32, wgpu::BindGroup)>, RenderError> {
        let members = self.0.resources.chunk_by(|a, b| a.group == b.group);
        let groups = members.zip(program.groups.iter().flatten()).map(|(members, layout)| {
            let bound =
                members.iter().map(|resource| self.resolve(gpu, resource, layers, uniforms));
            let bound = bound.collect::<Result<Vec<_>, _>>()?;
            let entries = &members
                .iter()
                .zip(&bound)
                .map(|(it, bound)| bound.entry(it.binding))
                .collect::<Vec<_>>();
            let descriptor =
                wgpu::BindGroupDescriptor { label: Some(self.source().name), layout, entries };
            Ok((members[0].group, gpu.checked(|| gpu.device().create_bind_group(&descriptor))?))
        });
        groups.collect()
    }

    fn resolve(
        &self,
        gpu: &Gpu,
        resource: &Resource,
        layers: Layers,
        uniforms: &mut Uniforms,
    ) -> Result<Bound, RenderError> {
        let name = &resource.name;
        let unset = || self.error(format_args!("nothing is bound to `{name}`"));
        Ok(match resource.ty {
            BindingType::Buffer { ty: BufferBindingType::Uniform, .. } => {
                // OpenGL pads a block to 16 bytes.
                let size = resource.size.next_multiple_of(16);
                let (buffer, offset, bytes) = uniforms.allocate(gpu, size as usize)?;
                self.write_uniform(resource, layers, bytes)?;
                Bound::Buffer(buffer.clone(), offset, NonZeroU64::new(size.into()))
            }
            BindingType::Buffer { .. } => {
                Bound::Buffer(layers.buffer(name).ok_or_else(unset)?.clone(), 0, None)
            }
            BindingType::Texture { sample_type, .. } => match layers.texture(name) {
                Some((texture, _)) if sample_type == FILTERABLE && !is_filterable(gpu, texture) => {
                    let copy = LOAD.image(
                        gpu,
                        texture.size(),
                        &Bindings::new().texture("source", texture),
                    )?;
                    Bound::Texture(uniforms.keep(copy), None)
                }
                Some((texture, level)) => Bound::Texture(texture.clone(), *level),
                None if sample_type == TextureSampleType::Depth => return Err(unset()),
                None => Bound::Texture(Texture::solid(gpu, [0; 4])?, None),
            },
            _ => Bound::Sampler(gpu.sampler(layers.sampler(name).unwrap_or_default())),
        })
    }

    fn write_uniform(
        &self,
        resource: &Resource,
        layers: Layers,
        block: &mut [u8],
    ) -> Result<(), RenderError> {
        let mut write = |name: &str, offset: u32, size: u32, value: &[u8]| {
            if value.len() > size as usize {
                return Err(self.error(format_args!(
                    "`{name}` holds {size} bytes but was given {}",
                    value.len()
                )));
            }
            block[offset as usize..][..value.len()].copy_from_slice(value);
            Ok(())
        };
        if let Some(value) = layers.value(&resource.name) {
            return write(&resource.name, 0, resource.size, value);
        }
        for field in &resource.fields {
            if let Some(value) = layers.value(&field.path).or_else(|| layers.value(&field.name)) {
                write(&field.path, field.offset, field.size, value)?;
            }
        }
        Ok(())
    }
}
