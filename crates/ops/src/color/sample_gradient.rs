use std::sync::Arc;

use glam::Vec4;
use tiller_eval::{Choice, Cx, Eval, Operator, Result};
use tiller_graph::Gradient;

use tiller_graph::GradientInterpolation;

/// Picks a colour from a gradient.
#[derive(Operator)]
#[output(Color, "The colour there.")]
#[output(OutGradient, "The gradient, as it was sampled.")]
pub struct SampleGradient {
    /// Where to pick.
    #[input(range = 0.0..=1.0)]
    sample_pos: f32,
    /// The gradient.
    gradient: Arc<Gradient>,
    /// Uses Interpolation in place of the gradient's own.
    override_interpolation: bool,
    /// How colours mix between steps, with OverrideInterpolation on.
    interpolation: Mixing,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Mixing {
    Linear,
    Hold,
    Smooth,
    OkLab,
    Spline,
}

impl Eval for SampleGradient {
    type Output = (Vec4, Arc<Gradient>);

    fn eval(self, _: &mut Cx) -> Result<Self::Output> {
        let mut gradient = self.gradient;
        if self.override_interpolation {
            let interpolation = match self.interpolation {
                Mixing::Linear => GradientInterpolation::Linear,
                Mixing::Hold => GradientInterpolation::Hold,
                Mixing::Smooth => GradientInterpolation::Smooth,
                Mixing::OkLab => GradientInterpolation::OkLab,
                Mixing::Spline => GradientInterpolation::Spline,
            };
            gradient = Arc::new(Gradient::new(interpolation, gradient.steps().to_vec()));
        }
        Ok((gradient.sample(self.sample_pos), gradient))
    }
}
