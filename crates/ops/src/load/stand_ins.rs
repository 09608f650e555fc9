//! Our own content for the addresses that TiXL's operators have as defaults, used where no such file exists.

use glam::{Mat4, UVec2, Vec4};
use tiller_eval::{AssetSource, Result};
use tiller_render::shader::{Bindings, Builtin};
use tiller_render::{Format, MaterialDesc, Mesh, Part, Scene, Texture, TextureDesc, shader};

use crate::mesh::{sphere, torus};
use crate::pass::painted;

static LANDSCAPE: Builtin = shader!("landscape.wgsl");

pub fn stands_in_for(source: &AssetSource, address: &str) -> bool {
    source.address().eq_ignore_ascii_case(address) && !source.path().exists()
}

pub fn picture(source: &AssetSource) -> Result<Option<Texture>> {
    let plain = [("white", [255; 4]), ("white-pixel", [255; 4]), ("black-pixel", [0, 0, 0, 255])];
    if let Some((_, color)) = plain
        .iter()
        .find(|(name, _)| stands_in_for(source, &format!("Lib:images/basic/{name}.png")))
    {
        return Ok(Some(Texture::with_data(
            source.gpu()?,
            TextureDesc::new(UVec2::ONE, Format::Rgba8Unorm),
            color,
        )?));
    }
    if !stands_in_for(source, "Examples:images/frog3.jpg") {
        return Ok(None);
    }
    let desc =
        TextureDesc { mips: true, ..TextureDesc::new(UVec2::new(640, 360), Format::Rgba8Unorm) };
    Ok(Some(painted(source.gpu()?, &LANDSCAPE, desc, &Bindings::new())?))
}

/// A blue planet with a golden ring.
pub fn scene(source: &AssetSource) -> Result<Option<Scene>> {
    if !stands_in_for(source, "Examples:meshes/DamagedHelmet.glb") {
        return Ok(None);
    }
    let part = |data, name: &str, base_color, metal| -> Result<Part> {
        let material = MaterialDesc {
            name: name.into(),
            linear: true,
            base_color,
            metal,
            roughness: 0.3,
            ..MaterialDesc::default()
        };
        let transform = Mat4::from_rotation_z(0.35) * Mat4::from_rotation_x(-1.15);
        Ok(Part { mesh: Mesh::new(data)?, material: material.into(), transform })
    };
    Ok(Some(Scene::new(vec![
        part(sphere(0.52, UVec2::new(48, 24))?, "Planet", Vec4::new(0.04, 0.22, 0.6, 1.0), 0.0)?,
        part(
            torus(0.8, 0.07, UVec2::new(64, 16), |at| at)?,
            "Ring",
            Vec4::new(1.0, 0.72, 0.3, 1.0),
            1.0,
        )?,
    ])))
}

/// A ball in a ring.
pub fn mesh(source: &AssetSource) -> Result<Option<Mesh>> {
    if !stands_in_for(source, "Examples:meshes/marblePlayer.obj") {
        return Ok(None);
    }
    let mut data = sphere(0.4, UVec2::new(32, 16))?;
    data.append(&torus(0.65, 0.1, UVec2::new(48, 12), |at| at)?);
    Ok(Some(Mesh::new(data)?))
}
