use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Cx, Eval, Lazy, Operator, Result};
use tiller_render::{Command, Map, Material, MaterialDesc, Setting, Texture};

/// Gives the lit meshes inside it a material.
#[derive(Operator)]
#[output(Output, "The command, in this material.")]
#[output(Reference, "The material.")]
pub struct SetMaterial {
    /// What takes the material.
    sub_tree: Lazy<Command>,
    /// Multiplies the lit surface.
    #[input(default = Vec4::ONE, color)]
    base_color: Vec4,
    /// The surface's colour and alpha.
    base_color_map: Option<Texture>,
    /// The light that it gives off.
    #[input(default = Vec4::new(0.0, 0.0, 0.0, 1.0), color)]
    emissive_color: Vec4,
    /// Multiplies EmissiveColor.
    emissive_color_map: Option<Texture>,
    /// The strength of the highlights of point lights.
    #[input(default = 1.0)]
    specular: f32,
    /// From a mirror to matte.
    #[input(default = 0.25, range = 0.0..=1.0)]
    roughness: f32,
    /// From plastic to metal.
    #[input(range = 0.0..=1.0)]
    metal: f32,
    /// Bends the normals, in tangent space with green up.
    normal_map: Option<Texture>,
    /// Red is added to Roughness and green to Metal. Blue multiplies the surrounding light.
    roughness_metallic_occlusion_map: Option<Texture>,
    /// A name by which a draw's UseMaterialId can pick this material over an inner one.
    material_id: Arc<str>,
}

impl Eval for SetMaterial {
    type Output = (Command, Material);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let material = Material::from(MaterialDesc {
            name: self.material_id.to_string(),
            base_color: self.base_color,
            emissive: self.emissive_color.truncate(),
            roughness: self.roughness,
            metal: self.metal,
            specular: self.specular,
            base_color_map: self.base_color_map.map(Map::from),
            emissive_map: self.emissive_color_map.map(Map::from),
            normal_map: self.normal_map.map(Map::from),
            surface_map: self.roughness_metallic_occlusion_map.map(Map::from),
            ..MaterialDesc::default()
        });
        Ok((cx.draw_with(&[Setting::Material(material.clone())], &[self.sub_tree])?, material))
    }
}
