//! What a shader binds, reflected from its module.

use naga::valid::ModuleInfo;
use naga::{
    AddressSpace, GlobalVariable, Handle, ImageClass, ImageDimension, Module, ScalarKind, TypeInner,
};
use wgpu::{BindingType, BufferBindingType, ShaderStages, TextureSampleType, TextureViewDimension};

/// The bind groups that every device offers.
const MAX_GROUPS: u32 = 4;

/// A global that an entry point uses.
pub(super) struct Resource {
    pub name: String,
    pub group: u32,
    pub binding: u32,
    pub stages: ShaderStages,
    pub ty: BindingType,
    /// Bytes of a uniform, or the fewest that a storage buffer may have.
    pub size: u32,
    pub fields: Vec<Field>,
}

/// A member of a uniform struct.
pub(super) struct Field {
    pub name: String,
    /// `variable.name`
    pub path: String,
    pub offset: u32,
    pub size: u32,
}

/// The resources in use, ordered by group, and the globals that cannot be bound, with the reason.
pub(super) fn resources(
    module: &Module,
    info: &ModuleInfo,
) -> (Vec<Resource>, Vec<(Handle<GlobalVariable>, String)>) {
    let (mut resources, mut refused) = (Vec::new(), Vec::new());
    for (handle, global) in module.global_variables.iter() {
        let (mut stages, mut sampled) = (ShaderStages::NONE, false);
        for (index, entry) in module.entry_points.iter().enumerate() {
            let function = info.get_entry_point(index);
            sampled |= function.sampling_set.iter().any(|key| key.image == handle);
            stages |= match entry.stage {
                _ if function[handle].is_empty() => ShaderStages::NONE,
                naga::ShaderStage::Vertex => ShaderStages::VERTEX,
                naga::ShaderStage::Fragment => ShaderStages::FRAGMENT,
                _ => ShaderStages::COMPUTE,
            };
        }
        let Some(place) = global.binding.filter(|_| !stages.is_empty()) else { continue };
        let name = global.name.clone().unwrap_or_default();
        if place.group >= MAX_GROUPS {
            let reason =
                format!("`{name}` is in group {}; the last is {}", place.group, MAX_GROUPS - 1);
            refused.push((handle, reason));
            continue;
        }
        let inner = &module.types[global.ty].inner;
        let Some(ty) = binding_type(global.space, inner, sampled) else {
            let supported =
                "uniforms, storage buffers, samplers, and 2D textures of floats or depth";
            let reason = format!("the type of `{name}` cannot be bound; shaders take {supported}");
            refused.push((handle, reason));
            continue;
        };
        let fields = match inner {
            TypeInner::Struct { members, .. } if global.space == AddressSpace::Uniform => {
                members.as_slice()
            }
            _ => &[],
        };
        let fields = fields.iter().map(|member| {
            let field = member.name.clone().unwrap_or_default();
            let size = module.types[member.ty].inner.size(module.to_ctx());
            Field { path: format!("{name}.{field}"), name: field, offset: member.offset, size }
        });
        let (fields, size) = (fields.collect(), inner.size(module.to_ctx()));
        resources.push(Resource {
            name,
            group: place.group,
            binding: place.binding,
            stages,
            ty,
            size,
            fields,
        });
    }
    resources.sort_by_key(|resource| (resource.group, resource.binding));
    (resources, refused)
}

fn binding_type(space: AddressSpace, inner: &TypeInner, sampled: bool) -> Option<BindingType> {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    Some(match (space, inner) {
        (AddressSpace::Uniform, _) => buffer(BufferBindingType::Uniform),
        (AddressSpace::Storage { access }, _) => buffer(BufferBindingType::Storage {
            read_only: !access.contains(naga::StorageAccess::STORE),
        }),
        (_, TypeInner::Sampler { comparison: false }) => {
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering)
        }
        (_, &TypeInner::Image { dim: ImageDimension::D2, arrayed: false, class }) => {
            let (sample_type, multisampled) = match class {
                // A texture that is only loaded from may have any format, depth included.
                ImageClass::Sampled { kind: ScalarKind::Float, multi } => {
                    (TextureSampleType::Float { filterable: sampled }, multi)
                }
                ImageClass::Depth { multi } => (TextureSampleType::Depth, multi),
                _ => return None,
            };
            BindingType::Texture {
                sample_type,
                view_dimension: TextureViewDimension::D2,
                multisampled,
            }
        }
        _ => return None,
    })
}
