//! Materials with their textures and samplers.

use glam::{Affine2, Vec2, Vec3};
use gltf::json::deserialize::from_value;
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Value};
use rustc_hash::FxHashMap;

use super::ReadFile;
use super::accessor::known;
use super::file::{File, fetch, get};
use crate::load::image::load_map;
use crate::load::invalid;
use crate::{
    AddressMode, AlphaMode, Format, Gpu, Map, Material, MaterialDesc, RenderError, Sampling,
    Texture,
};

const COLOR: Format = Format::Rgba8UnormSrgb;
const DATA: Format = Format::Rgba8Unorm;

/// Loads each material and picture once, when it is first used.
pub(super) struct Materials<'a> {
    gpu: &'a Gpu,
    file: &'a File,
    read: ReadFile<'a>,
    materials: FxHashMap<Option<usize>, Material>,
    pictures: FxHashMap<(usize, Format), Result<Texture, RenderError>>,
    pub warnings: Vec<String>,
}

impl<'a> Materials<'a> {
    pub fn new(gpu: &'a Gpu, file: &'a File, read: ReadFile<'a>) -> Self {
        Self {
            gpu,
            file,
            read,
            materials: FxHashMap::default(),
            pictures: FxHashMap::default(),
            warnings: Vec::new(),
        }
    }

    /// The material at `index`, or glTF's default.
    pub fn get(&mut self, index: Option<Index<json::Material>>) -> Result<Material, RenderError> {
        let key = index.map(|index| index.value());
        if let Some(material) = self.materials.get(&key) {
            return Ok(material.clone());
        }
        let material = match index {
            Some(index) => self.load(get(&self.file.root.materials, index, "material")?)?,
            None => self.load(&json::Material::default())?,
        };
        Ok(self.materials.entry(key).or_insert(material.into()).clone())
    }

    fn load(&mut self, source: &json::Material) -> Result<MaterialDesc, RenderError> {
        let pbr = &source.pbr_metallic_roughness;
        let extensions = source.extensions.clone().unwrap_or_default();
        let sheen = |key| extensions.others.get("KHR_materials_sheen")?.get(key).cloned();
        let glow = extensions.emissive_strength.map_or(1.0, |it| it.emissive_strength.0);
        let (normal, occlusion) =
            (source.normal_texture.as_ref(), source.occlusion_texture.as_ref());
        Ok(MaterialDesc {
            name: source.name.clone().unwrap_or_default(),
            linear: true,
            base_color: pbr.base_color_factor.0.into(),
            emissive: Vec3::from(source.emissive_factor.0)
                * if extensions.unlit.is_some() { 0.0 } else { glow },
            roughness: pbr.roughness_factor.0,
            metal: pbr.metallic_factor.0,
            specular: 1.0,
            reflectance: extensions.specular.map_or(Vec3::ONE, |it| {
                Vec3::from(it.specular_color_factor.0) * it.specular_factor.0
            }),
            sheen: sheen("sheenColorFactor")
                .and_then(|it| from_value::<[f32; 3]>(it).ok())
                .unwrap_or_default()
                .into(),
            sheen_roughness: sheen("sheenRoughnessFactor")
                .and_then(|it| from_value(it).ok())
                .unwrap_or_default(),
            normal_scale: normal.map_or(1.0, |it| it.scale),
            occlusion_strength: occlusion.map_or(1.0, |it| it.strength.0),
            alpha: match known(&source.alpha_mode, "alpha mode")? {
                json::material::AlphaMode::Opaque => AlphaMode::Opaque,
                json::material::AlphaMode::Mask => {
                    AlphaMode::Mask(source.alpha_cutoff.unwrap_or_default().0)
                }
                json::material::AlphaMode::Blend => AlphaMode::Blend,
            },
            double_sided: source.double_sided,
            unlit: extensions.unlit.is_some(),
            base_color_map: self.plain_map(pbr.base_color_texture.as_ref(), COLOR),
            emissive_map: self.plain_map(source.emissive_texture.as_ref(), COLOR),
            surface_map: self.plain_map(pbr.metallic_roughness_texture.as_ref(), DATA),
            normal_map: normal.and_then(|it| {
                self.map(
                    it.index,
                    it.tex_coord,
                    transform_among(it.extensions.as_ref().map(|it| &it.others)),
                    DATA,
                )
            }),
            occlusion_map: occlusion.and_then(|it| {
                self.map(
                    it.index,
                    it.tex_coord,
                    transform_among(it.extensions.as_ref().map(|it| &it.others)),
                    DATA,
                )
            }),
        })
    }

    fn plain_map(&mut self, info: Option<&json::texture::Info>, format: Format) -> Option<Map> {
        let info = info?;
        self.map(
            info.index,
            info.tex_coord,
            info.extensions.clone().and_then(|it| it.texture_transform),
            format,
        )
    }

    /// A texture that cannot be had is a warning: the model is still worth seeing.
    fn map(
        &mut self,
        index: Index<json::Texture>,
        set: u32,
        moved: Option<TextureTransform>,
        format: Format,
    ) -> Option<Map> {
        let moved = moved.unwrap_or_default();
        let transform = Affine2::from_scale_angle_translation(
            Vec2::from(moved.scale.0),
            -moved.rotation.0,
            moved.offset.0.into(),
        );
        let loaded = match moved.tex_coord.unwrap_or(set) {
            set @ 0..=1 => self.texture(index, format).map(|(texture, sampling)| Map {
                texture,
                sampling,
                second_uv: set == 1,
                transform,
            }),
            set => Err(invalid(format!("it uses TEXCOORD_{set}, and meshes have two sets"))),
        };
        loaded
            .map_err(|error| self.warnings.push(format!("texture {index} is left out: {error}")))
            .ok()
    }

    fn texture(
        &mut self,
        index: Index<json::Texture>,
        format: Format,
    ) -> Result<(Texture, Option<Sampling>), RenderError> {
        let (gpu, file) = (self.gpu, self.file);
        let texture = get(&file.root.textures, index, "texture")?;
        let webp = texture
            .extensions
            .as_ref()
            .and_then(|it| it.others.get("EXT_texture_webp")?.get("source")?.as_u64());
        let source = webp.map_or(texture.source, |source| Index::new(source as u32));
        let picture = self.pictures.entry((source.value(), format)).or_insert_with(|| {
            let image = get(&file.root.images, source, "image")?;
            match (image.buffer_view, &image.uri) {
                (Some(view), _) => load_map(gpu, file.view(view)?.0, format),
                (None, Some(uri)) => load_map(gpu, &fetch(uri, self.read)?, format),
                (None, None) => Err(invalid(format!("image {source} has no data"))),
            }
        });
        let sampler =
            texture.sampler.map(|index| get(&file.root.samplers, index, "sampler")).transpose()?;
        Ok((picture.clone()?, sampler.map(sampling)))
    }
}

/// The library knows `KHR_texture_transform` only on some kinds of texture.
fn transform_among<'a>(
    extensions: Option<impl IntoIterator<Item = (&'a String, &'a Value)>>,
) -> Option<TextureTransform> {
    let (_, value) = extensions?.into_iter().find(|(name, _)| *name == "KHR_texture_transform")?;
    from_value(value.clone()).ok()
}

fn sampling(sampler: &json::texture::Sampler) -> Sampling {
    use MinFilter::{LinearMipmapNearest, Nearest, NearestMipmapLinear, NearestMipmapNearest};
    let wrap = |mode| match mode {
        Valid(WrappingMode::ClampToEdge) => AddressMode::ClampToEdge,
        Valid(WrappingMode::MirroredRepeat) => AddressMode::MirrorRepeat,
        _ => AddressMode::Repeat,
    };
    Sampling {
        wrap_u: wrap(sampler.wrap_s),
        wrap_v: wrap(sampler.wrap_t),
        smooth_mag: !matches!(sampler.mag_filter, Some(Valid(MagFilter::Nearest))),
        smooth_min: !matches!(
            sampler.min_filter,
            Some(Valid(Nearest | NearestMipmapNearest | NearestMipmapLinear))
        ),
        smooth_mips: !matches!(
            sampler.min_filter,
            Some(Valid(NearestMipmapNearest | LinearMipmapNearest))
        ),
    }
}
