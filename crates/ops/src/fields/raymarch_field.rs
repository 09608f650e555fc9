use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec4;
use tiller_eval::{Choice, Cx, Eval, Halt, Operator, Result, StatusCode};
use tiller_render::shader::{Bindings, Shader, SourceFile};
use tiller_render::{Command, Draw, Extent, Geometry, Raster, Surface, Topology};

use super::field::Field;

/// Draws the surface of a distance field, lit like a mesh with the enclosing material.
#[derive(Operator)]
#[output(DrawCommand, "The drawn surface.")]
#[output(ShaderCode, "The field as a WGSL function.")]
pub struct RaymarchField {
    /// The field.
    sdf_field: Arc<Field>,
    /// Multiplies the lit colour.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// The colour of crevices, as strong as its alpha.
    #[input(default = Vec4::new(1e-06, 9.9999e-07, 9.9999e-07, 1.0), color)]
    ambient_occlusion: Vec4,
    /// How far a surface shades its neighbours.
    #[input(default = 1.0)]
    ao_distance: f32,
    /// The size of one repeat of the material's maps.
    #[input(default = 1.0)]
    texture_scale: f32,
    /// How maps are laid on: from the nearest of three sides or along one axis, in the whole field's space or each
    /// shape's own.
    #[input(name = "UVMapping", default = Mapping::LocalTriplanar)]
    uv_mapping: Mapping,
    /// The span over which the normal is measured. More softens edges.
    #[input(default = 0.002)]
    normal_sampling_d: f32,
    /// The most steps along a ray, up to 1000.
    #[input(default = 100.0, range = 1.0..=1000.0)]
    max_steps: f32,
    /// A ray this close has hit.
    #[input(default = 0.002)]
    min_distance: f32,
    /// A ray this long has missed.
    #[input(default = 300.0)]
    max_distance: f32,
    /// The share of the distance that each step takes. Lower it for a field that overstates distances.
    #[input(default = 1.0, range = 0.1..=1.0)]
    step_size: f32,
    /// A ray that runs out of steps still shows the surface this near, fading with the gap.
    #[input(default = 0.15)]
    dist_to_color: f32,
    /// Whether it hides what is drawn behind it later.
    #[input(default = true)]
    write_depth: bool,
    /// Widens highlights on tight curves, where they would sparkle.
    #[input(name = "SpecularAA", default = 0.5, range = 0.0..=1.0)]
    specular_aa: f32,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Mapping {
    #[choice(name = "Global_Triplanar")]
    GlobalTriplanar,
    #[choice(name = "Local_Triplanar")]
    LocalTriplanar,
    #[choice(name = "Local_XY")]
    LocalXy,
    #[choice(name = "Local_YZ")]
    LocalYz,
    #[choice(name = "Local_XZ")]
    LocalXz,
}

impl Eval for RaymarchField {
    type Output = (Command, Arc<str>);

    fn eval(self, cx: &mut Cx) -> Result<Self::Output> {
        let code: Arc<str> = self.sdf_field.function().into();
        let shader = cx.gpu()?.cache::<Marchers>().get(&code)?;
        let bindings = self
            .sdf_field
            .bind(Bindings::new())
            .value("occlusion_color", self.ambient_occlusion)
            .value("occlusion_reach", self.ao_distance)
            .value("texture_scale", self.texture_scale)
            .value("normal_span", self.normal_sampling_d)
            .value("max_steps", (self.max_steps as u32).clamp(1, MAX_STEPS))
            .value("min_distance", self.min_distance)
            .value("max_distance", self.max_distance)
            .value("step_size", self.step_size)
            .value("fade_distance", self.dist_to_color)
            .constant("MAPPING", self.uv_mapping as i32);
        let draw = Draw {
            raster: Raster { depth_write: self.write_depth, ..Raster::default() },
            extent: self.sdf_field.bounds.map_or(Extent::Unbounded, Extent::Near),
            surface: Some(Surface {
                color: self.color,
                specular_aa: self.specular_aa,
                vertex_alpha: true,
                ..Surface::default()
            }),
            ..Draw::new(&shader, bindings, Geometry::Generated(Topology::Triangles, 3))
        };
        Ok((draw.into(), code))
    }
}

const MAX_STEPS: u32 = 1000;

/// Fields that differ only in their values share a shader, so a few serve any number of edits and frames.
const KEPT_SHADERS: usize = 16;

/// The shaders of the fields that were drawn last, the oldest first.
#[derive(Default)]
struct Marchers(Mutex<Vec<(Arc<str>, Shader)>>);

impl Marchers {
    fn get(&self, code: &Arc<str>) -> Result<Shader> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let shader = match kept.iter().position(|(known, _)| known == code) {
            Some(index) => kept.remove(index).1,
            None => compile(code)?,
        };
        if kept.len() == KEPT_SHADERS {
            kept.remove(0);
        }
        kept.push((code.clone(), shader.clone()));
        Ok(shader)
    }
}

fn compile(field: &str) -> Result<Shader> {
    let text = [include_str!("raymarch_field.wgsl"), field].concat();
    Shader::compile(SourceFile { name: "raymarch_field.wgsl", text: &text }, &|_| None).map_err(
        |errors| {
            Halt::error(StatusCode::Internal, format!("the field does not compile: {errors:?}"))
        },
    )
}
