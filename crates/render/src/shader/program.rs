//! A shader's objects on one device: its module, layout and pipelines.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

use naga::ShaderStage;
use rustc_hash::FxHashMap;

use super::bindings::Layers;
use super::source::with_zeros_spelt_out;
use super::{Builtin, Shader};
use crate::device::lock;
use crate::{Format, Gpu, PipelineToken, RenderError};

/// Pipelines kept for one shader. The oldest makes way.
const MAX_VARIANTS: usize = 128;

static FULL_SCREEN: Builtin = crate::shader!("full_screen.wgsl");

/// Everything besides the shader and its constants that a draw's pipeline depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawPipeline {
    pub vertex_layouts: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub primitive: wgpu::PrimitiveState,
    /// Outputs of the shader past the last target are dropped.
    pub targets: Vec<Option<wgpu::ColorTargetState>>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl DrawPipeline {
    /// Triangles without vertex buffers that replace what is in one target.
    pub fn new(format: Format) -> Self {
        let (primitive, targets) = (Default::default(), vec![Some(format.into())]);
        Self { vertex_layouts: &[], primitive, targets, depth: None, samples: 1 }
    }
}

type Constants = smallvec::SmallVec<Option<f64>, 16>;

/// Pipelines by their constants and `K`.
struct Variants<K, P>(Mutex<Vec<(Constants, K, P, PipelineToken)>>);

impl<K: Clone + PartialEq, P: Clone> Variants<K, P> {
    fn get(
        &self,
        gpu: &Gpu,
        (shader, layers): (&Shader, Layers),
        key: &K,
        create: impl FnOnce(wgpu::PipelineCompilationOptions) -> P,
    ) -> Result<P, RenderError> {
        let overrides = || shader.module().overrides.iter().map(|(_, declared)| declared);
        let value = |declared: &naga::Override| {
            declared
                .name
                .as_ref()
                .and_then(|name| layers.constant(name))
                .or(declared.init.is_none().then_some(0.0))
        };
        let constants: Constants = overrides().map(value).collect();
        if let Some((_, _, pipeline, _)) =
            lock(&self.0).iter().find(|made| made.0 == constants && made.1 == *key)
        {
            return Ok(pipeline.clone());
        }
        let names: Vec<_> = overrides()
            .map(|it| it.id.map(|id| id.to_string()).or_else(|| it.name.clone()))
            .collect();
        let set: Vec<_> = names
            .iter()
            .zip(&constants)
            .filter_map(|(name, value)| name.as_deref().zip(*value))
            .collect();
        let pipeline = gpu.checked(|| {
            create(wgpu::PipelineCompilationOptions { constants: &set, ..Default::default() })
        })?;
        let mut variants = lock(&self.0);
        if variants.len() == MAX_VARIANTS {
            variants.remove(0);
        }
        variants.push((constants, key.clone(), pipeline.clone(), gpu.count_pipeline()));
        Ok(pipeline)
    }
}

pub(super) struct Program {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    /// By group number; `None` for a group that the shader skips.
    pub groups: Vec<Option<wgpu::BindGroupLayout>>,
    draws: Variants<DrawPipeline, wgpu::RenderPipeline>,
    kernels: Variants<(), wgpu::ComputePipeline>,
}

impl Program {
    fn new(device: &wgpu::Device, shader: &Shader) -> Self {
        let label = Some(shader.source().name);
        let mut groups = Vec::new();
        for members in shader.0.resources.chunk_by(|a, b| a.group == b.group) {
            let entries: Vec<_> = (members.iter())
                .map(|it| wgpu::BindGroupLayoutEntry {
                    binding: it.binding,
                    visibility: it.stages,
                    ty: it.ty,
                    count: None,
                })
                .collect();
            groups.resize(members[0].group as usize, None);
            groups.push(Some(device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label,
                entries: &entries,
            })));
        }
        let bind_group_layouts = &groups.iter().map(Option::as_ref).collect::<Vec<_>>();
        let source = wgpu::ShaderSource::Wgsl(with_zeros_spelt_out(shader.code()).into());
        Self {
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts,
                immediate_size: 0,
            }),
            groups,
            draws: Variants(Mutex::default()),
            kernels: Variants(Mutex::default()),
        }
    }

    /// A shader with no vertex stage covers its target, and gets `uv` at location 0.
    pub fn draw_pipeline(
        &self,
        gpu: &Gpu,
        shader: &Shader,
        state: &DrawPipeline,
        layers: Layers,
    ) -> Result<wgpu::RenderPipeline, RenderError> {
        let stand_in = shader
            .entry_point(ShaderStage::Vertex)
            .is_none()
            .then(|| FULL_SCREEN.program(gpu))
            .transpose()?;
        self.draws.get(gpu, (shader, layers), state, |options| {
            let (module, compilation_options) = match &stand_in {
                Some(program) => (&program.module, Default::default()),
                None => (&self.module, options.clone()),
            };
            gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(shader.source().name),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options,
                    buffers: state.vertex_layouts,
                },
                primitive: state.primitive,
                depth_stencil: state.depth.clone(),
                multisample: wgpu::MultisampleState { count: state.samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: None,
                    compilation_options: options,
                    targets: &state.targets,
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }

    pub fn kernel_pipeline(
        &self,
        gpu: &Gpu,
        shader: &Shader,
        layers: Layers,
    ) -> Result<wgpu::ComputePipeline, RenderError> {
        self.kernels.get(gpu, (shader, layers), &(), |compilation_options| {
            gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(shader.source().name),
                layout: Some(&self.layout),
                module: &self.module,
                entry_point: None,
                compilation_options,
                cache: None,
            })
        })
    }
}

/// A device's programs, by shader.
type DevicePrograms = Mutex<FxHashMap<u64, Arc<Program>>>;

/// A shader's claim on its programs. The devices own them, so they go when either side does.
pub(super) struct Programs {
    id: u64,
    devices: Mutex<Vec<Weak<DevicePrograms>>>,
}

impl Default for Programs {
    fn default() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), devices: Mutex::default() }
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        for device in lock(&self.devices).iter().filter_map(Weak::upgrade) {
            lock(&device).remove(&self.id);
        }
    }
}

impl Shader {
    pub(super) fn program(&self, gpu: &Gpu) -> Result<Arc<Program>, RenderError> {
        let (claim, programs) = (&self.0.programs, gpu.cache::<DevicePrograms>());
        if let Some(program) = lock(&programs).get(&claim.id) {
            return Ok(Arc::clone(program));
        }
        // Made with no lock held, so that a worker's compile does not hold up drawing.
        let program = Arc::new(gpu.checked(|| Program::new(gpu.device(), self))?);
        lock(&claim.devices).push(Arc::downgrade(&programs));
        Ok(Arc::clone(lock(&programs).entry(claim.id).or_insert(program)))
    }
}
