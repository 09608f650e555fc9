//! Lopsided, colourful things to wire into an operator, on which any of its inputs should leave a mark.

use glam::{Quat, UVec2, Vec3, Vec4};
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_graph::{ChildId, InputDef, Source, Type};
use tiller_render::{Format, Mesh, Point, Points, Texture, TextureDesc};

use crate::rig::Rig;

/// Blocks, ramps and specks with varying alpha.
#[derive(Operator)]
#[output(Texture, "The picture.")]
struct SampleTexture {
    /// Picks the pattern and the size.
    variant: i32,
}

impl Eval for SampleTexture {
    type Output = Texture;

    fn eval(self, cx: &mut Cx) -> Result<Texture> {
        let variant = self.variant as u32;
        let size = UVec2::new(48 - 8 * (variant % 3), 32);
        let mut random = fastrand::Rng::with_seed(variant.into());
        let drift = (cx.time() * 20.0) as u32;
        let texels = (0..size.element_product()).flat_map(|index| {
            let (x, y) = (index % size.x + drift, index / size.x);
            let block = (x / 7 + y / 5 + variant) % 3;
            let speck = random.u8(..) > 240;
            [x * 5 + 40 * variant, y * 7, block * 120, 255 - (x + y) % 40 * 3]
                .map(|part| if speck { 255 } else { part as u8 })
        });
        Ok(Texture::with_data(
            cx.gpu()?,
            TextureDesc::new(size, Format::Rgba8Unorm),
            &texels.collect::<Vec<_>>(),
        )?)
    }
}

/// A drifting spiral in which every attribute varies, with one separator.
#[derive(Operator)]
#[output(Points, "The points.")]
struct SamplePoints {
    /// Picks the spiral and its length.
    variant: i32,
}

impl Eval for SamplePoints {
    type Output = Points;

    fn eval(self, cx: &mut Cx) -> Result<Points> {
        let (count, time) = (24 - 5 * (self.variant % 3), cx.time() as f32);
        let points = (0..count).map(|index| {
            let share = index as f32 / count as f32;
            let angle = 9.0 * share + self.variant as f32 + time;
            Point {
                position: Vec3::new(angle.cos(), angle.sin(), share - 0.5) * (0.2 + 0.8 * share),
                f1: 0.3 + share,
                orientation: Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), angle),
                color: Vec4::new(share, 1.0 - share, 0.7, 0.6 + 0.4 * share),
                scale: if index == 9 {
                    Vec3::NAN
                } else {
                    Vec3::new(1.0 + share, 1.2, 1.5 - share)
                },
                f2: 1.2 - share,
            }
        });
        Ok(Points::with_data(cx.gpu()?, &points.collect::<Vec<_>>())?)
    }
}

/// Makes a mesh's colours and selection vary, and its two sets of coordinates differ and leave the texture.
#[derive(Operator)]
#[output(Varied, "The mesh.")]
struct SampleMesh {
    /// The mesh to vary.
    mesh: Mesh,
}

impl Eval for SampleMesh {
    type Output = Mesh;

    fn eval(self, _: &mut Cx) -> Result<Mesh> {
        let mut data = self.mesh.data().clone();
        for vertex in &mut data.vertices {
            vertex.color = 0.7 + vertex.normal * 0.3;
            vertex.selection = 0.6 + vertex.normal.y * 0.4;
            vertex.uv = vertex.uv * 1.6 - 0.3;
        }
        Ok(Mesh::new(data)?)
    }
}

/// An offset that shows the time and the variables of its context.
#[derive(Operator)]
#[output(Offset, "The offset.")]
struct SampleOffset {}

impl Eval for SampleOffset {
    type Output = Vec3;

    fn eval(self, cx: &mut Cx) -> Result<Vec3> {
        let (float, int) =
            (cx.float_variable("f").unwrap_or(0.0), cx.int_variable("i").unwrap_or(0));
        Ok(Vec3::new(cx.time() as f32, float, int as f32).map(f32::sin) * 0.4)
    }
}

pub fn register(rig: &mut Rig) {
    rig.library
        .add::<SampleTexture>("test")
        .add::<SampleMesh>("test")
        .add::<SamplePoints>("test")
        .add::<SampleOffset>("test");
}

/// Something to wire into an input, if it is of a kind that cannot be typed in.
pub fn source_for(rig: &mut Rig, input: &InputDef, variant: i32) -> Option<Source> {
    let number = variant.to_string();
    let (child, output) = match input.ty {
        Type::Texture if input.name.contains("Depth") => {
            let scene = scene(rig, variant);
            (rig.then(scene, "RenderTarget", "Command", &[]), 1)
        }
        Type::Texture => (rig.add("SampleTexture", &[("Variant", &number)]), 0),
        Type::Points => (rig.add("SamplePoints", &[("Variant", &number)]), 0),
        Type::PointList => (rig.add("Point", &[("F1", &number)]), 1),
        Type::Mesh => {
            let plain = mesh(rig, variant);
            (rig.then(plain, "SampleMesh", "Mesh", &[]), 0)
        }
        Type::Command => (scene(rig, variant), 0),
        Type::Scene => {
            (rig.add("LoadGltfScene", &[("OffsetMetallic", &format!("0.{variant}"))]), 0)
        }
        Type::Camera => {
            (rig.add("Camera", &[("Position", &format!("[0.{variant}, 0.2, 2.4]"))]), 1)
        }
        Type::Field => {
            let shape = rig.add(["TorusSDF", "BoxSDF", "SphereSDF"][variant as usize % 3], &[]);
            let color = format!("[0.9, 0.{variant}, 0.5, 1]");
            (rig.then(shape, "SetSDFMaterial", "SdfField", &[("Color", &color)]), 0)
        }
        Type::Force => (rig.add("TurbulenceForce", &[("Amount", &format!("{variant}.5"))]), 0),
        Type::TextureReference => (rig.add("UseTextureReference", &[]), 0),
        _ => return None,
    };
    Some(rig.output(child, output))
}

fn mesh(rig: &mut Rig, variant: i32) -> ChildId {
    match variant % 2 {
        0 => rig.add(
            "CubeMesh",
            &[("Rotation", &format!("[25, 3{variant}, 10]")), ("Segments", "[3, 3, 3]")],
        ),
        _ => {
            rig.add("SphereMesh", &[("Radius", &format!("0.6{variant}")), ("Segments", "[10, 6]")])
        }
    }
}

pub fn scene(rig: &mut Rig, variant: i32) -> ChildId {
    let mesh = mesh(rig, variant);
    let drawn =
        rig.then(mesh, "DrawMesh", "Mesh", &[("Color", &format!("[0.9, 0.{variant}5, 0.4, 1]"))]);
    let moved = rig.then(drawn, "Transform", "Command", &[]);
    let offset = rig.add("SampleOffset", &[]);
    rig.wire(offset, moved, "Translation");
    moved
}

/// Puts a command where its settings show: in fog, in a textured material, and among other things with depth.
pub fn surround(rig: &mut Rig, command: ChildId) -> ChildId {
    let group = rig.add("Execute", &[]);
    for (index, offset) in ["[0.4, 0.2, 0.2]", "[-0.4, -0.2, -0.8]"].into_iter().enumerate() {
        let other = scene(rig, index as i32 + 4);
        let other = rig.then(
            other,
            "Transform",
            "Command",
            &[("Translation", offset), ("UniformScale", "0.6")],
        );
        rig.wire(other, group, "Command");
        if index == 0 {
            rig.wire(command, group, "Command");
        }
    }
    let named = rig.then(group, "SetMaterial", "SubTree", &[("BaseColor", "[0.8, 0.8, 1, 0.9]")]);
    let map = rig.add("SampleTexture", &[]);
    rig.wire(map, named, "BaseColorMap");
    let outer =
        rig.then(named, "SetMaterial", "SubTree", &[("MaterialId", "\"f\""), ("Metal", "1")]);
    let lit =
        rig.then(outer, "PointLight", "Command", &[("Position", "[1, 1, 2]"), ("Intensity", "3")]);
    rig.then(lit, "SetFog", "Command", &[("Distance", "4")])
}

/// The operator that shows an output which cannot be looked at itself, and the input to wire it to.
pub fn viewer_for(ty: Type) -> Option<(&'static str, &'static str)> {
    match ty {
        Type::Field => Some(("RaymarchField", "SdfField")),
        Type::Force => Some(("ParticleSystem", "ParticleForces")),
        Type::PointList => Some(("ListToBuffer", "Lists")),
        _ => None,
    }
}
