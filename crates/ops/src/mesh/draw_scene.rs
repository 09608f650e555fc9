use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Cx, Eval, Operator, Result};
use tiller_render::{Command, Scene};

use super::style::{Shading, lit_style};
use crate::drawing::{BlendMode, CullMode, FillMode, mesh_sampling};
use crate::pass::{Filter, Wrap};

/// Draws a loaded scene, and plays its animation.
#[derive(Operator)]
#[output(Output, "The drawn scene.")]
pub struct DrawScene {
    /// The scene.
    scene: Scene,
    /// Multiplies the lit colour.
    #[input(default = Vec4::ONE, color)]
    color: Vec4,
    /// Whether it has the file's materials instead of the enclosing one.
    #[input(default = true)]
    use_scene_materials: bool,
    /// The MaterialId of an enclosing SetMaterial. Empty takes the innermost.
    use_material_id: Arc<str>,
    /// How it mixes with what is already drawn.
    blend_mode: BlendMode,
    /// Solid faces, or their edges.
    #[input(default = FillMode::Solid)]
    fill_mode: FillMode,
    /// The faces that are left out.
    #[input(default = CullMode::Back)]
    culling: CullMode,
    /// Smooth, or flat for each triangle.
    shading: Shading,
    /// Widens highlights on tight curves, where they would sparkle.
    #[input(name = "SpecularAA", default = 0.5, range = 0.0..=1.0)]
    specular_aa: f32,
    /// Whether nearer things hide it.
    #[input(default = true)]
    enable_z_test: bool,
    /// Whether it hides what is drawn behind it later.
    #[input(default = true)]
    enable_z_write: bool,
    /// Parts with less alpha than this are left out.
    #[input(range = 0.0..=1.0)]
    alpha_cut_off: f32,
    /// How textures are read between their pixels.
    #[input(default = Filter::MinMagMipLinear)]
    filter: Filter,
    /// What textures show beyond their edges.
    wrap_mode: Wrap,
    /// Off, the scene stays at rest.
    #[input(default = true)]
    play_animation: bool,
    /// The name or number of the animation to loop. Empty plays the first, with any others that do not clash with it.
    animation: Arc<str>,
    /// Multiplies the animation's time.
    #[input(default = 1.0)]
    animation_speed: f32,
    /// When wired or keyframed, takes the place of the time.
    #[input(unit = "seconds")]
    animation_time: Option<f32>,
}

impl Eval for DrawScene {
    type Output = Command;

    fn eval(self, cx: &mut Cx) -> Result<Command> {
        let scene = self.posed(cx)?;
        let style = lit_style!(
            self,
            self.culling,
            mesh_sampling(self.filter, self.wrap_mode),
            self.use_material_id
        );
        Ok(style.draw_scene(&scene, self.use_scene_materials))
    }
}

impl DrawScene {
    fn posed(&self, cx: &mut Cx) -> Result<Scene> {
        let playing = if self.play_animation { self.chosen_animations(cx) } else { Vec::new() };
        let seconds = match self.animation_time {
            _ if playing.is_empty() => 0.0,
            Some(seconds) => seconds.into(),
            None => {
                let bars = cx.time();
                cx.seconds(bars)
            }
        };
        Ok(self.scene.posed(&playing, seconds * f64::from(self.animation_speed))?)
    }

    fn chosen_animations(&self, cx: &mut Cx) -> Vec<usize> {
        let (wanted, names) = (self.animation.trim(), self.scene.animations());
        if wanted.is_empty() {
            return self.scene.compatible_animations();
        }
        let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let found = by_name.or_else(|| wanted.parse().ok().filter(|&index| index < names.len()));
        if found.is_none() {
            cx.warn(
                "Animation",
                format!("there is no animation {wanted:?}; the scene has {names:?}"),
            );
        }
        found.into_iter().collect()
    }
}
