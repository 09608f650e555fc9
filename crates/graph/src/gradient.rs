//! Colour gradients.

use glam::{Mat3, Vec3, Vec4};

/// How a gradient moves from one step to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GradientInterpolation {
    #[default]
    Linear,
    /// Keeps a step's colour until the next step.
    Hold,
    /// Eases out of and into each step.
    Smooth,
    /// A straight line in the OkLab colour space.
    OkLab,
    /// A natural cubic spline through the steps, per channel.
    Spline,
}

impl GradientInterpolation {
    /// Every member, with its name in JSON.
    pub const NAMES: [(&str, Self); 5] = [
        ("Linear", Self::Linear),
        ("Hold", Self::Hold),
        ("Smooth", Self::Smooth),
        ("OkLab", Self::OkLab),
        ("Spline", Self::Spline),
    ];
}

/// A colour at a position from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GradientStep {
    pub position: f32,
    pub color: Vec4,
}

/// Colours along 0..1. The default runs from black to white.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    interpolation: GradientInterpolation,
    steps: Vec<GradientStep>,
    /// The spline's second derivative at each step; empty for other interpolations.
    curvature: Vec<Vec4>,
}

impl Default for Gradient {
    fn default() -> Self {
        let steps = [(0.0, Vec4::W), (1.0, Vec4::ONE)]
            .map(|(position, color)| GradientStep { position, color });
        Self::new(GradientInterpolation::Linear, steps.into())
    }
}

impl Gradient {
    /// A gradient through these steps, given in any order.
    pub fn new(interpolation: GradientInterpolation, mut steps: Vec<GradientStep>) -> Self {
        steps.sort_by(|a, b| a.position.total_cmp(&b.position));
        let curvature = if interpolation == GradientInterpolation::Spline {
            curvature(&steps)
        } else {
            Vec::new()
        };
        Self { interpolation, steps, curvature }
    }

    /// How the steps are joined.
    pub fn interpolation(&self) -> GradientInterpolation {
        self.interpolation
    }

    /// The steps, by position.
    pub fn steps(&self) -> &[GradientStep] {
        &self.steps
    }

    /// The colour at `position`, clamped to 0..1. The end colours extend outwards; no steps give white.
    pub fn sample(&self, position: f32) -> Vec4 {
        let position = position.clamp(0.0, 1.0);
        let next = self.steps.partition_point(|step| step.position <= position);
        let (a, b) = match (self.steps[..next].last(), self.steps.get(next)) {
            (Some(a), Some(b)) => (a, b),
            (Some(end), None) | (None, Some(end)) => return end.color,
            (None, None) => return Vec4::ONE,
        };
        let width = b.position - a.position;
        let t = (position - a.position) / width;
        match self.interpolation {
            GradientInterpolation::Linear => a.color.lerp(b.color, t),
            GradientInterpolation::Hold => a.color,
            GradientInterpolation::Smooth => {
                a.color.lerp(b.color, t * t * t * (t * (t * 6.0 - 15.0) + 10.0))
            }
            GradientInterpolation::OkLab => mix_oklab(a.color, b.color, t),
            GradientInterpolation::Spline => {
                let bulge = |t: f32| (t * t * t - t) * width * width / 6.0;
                let bend =
                    self.curvature[next - 1] * bulge(1.0 - t) + self.curvature[next] * bulge(t);
                (a.color.lerp(b.color, t) + bend).clamp(Vec4::ZERO, Vec3::INFINITY.extend(1.0))
            }
        }
    }
}

/// Solves the natural spline's tridiagonal system.
fn curvature(steps: &[GradientStep]) -> Vec<Vec4> {
    let mut second = vec![Vec4::ZERO; steps.len()];
    let mut upper = vec![0.0; steps.len()];
    for (i, [a, b, c]) in steps.array_windows().enumerate() {
        let [left, right] =
            [b.position - a.position, c.position - b.position].map(|width| width.max(1e-4));
        let bend = 6.0 * ((c.color - b.color) / right - (b.color - a.color) / left);
        let pivot = 2.0 * (left + right) - left * upper[i];
        upper[i + 1] = right / pivot;
        second[i + 1] = (bend - left * second[i]) / pivot;
    }
    for i in (1..steps.len().saturating_sub(1)).rev() {
        second[i] = second[i] - upper[i] * second[i + 1];
    }
    second
}

/// OkLab is a linear map of the cube-rooted cone responses, so mixing those is mixing in OkLab.
fn mix_oklab(a: Vec4, b: Vec4, t: f32) -> Vec4 {
    const GAMMA: f32 = 2.2;
    const CONES: Mat3 = Mat3::from_cols(
        Vec3::new(0.412_221_46, 0.211_903_5, 0.088_302_46),
        Vec3::new(0.536_332_55, 0.680_699_5, 0.281_718_85),
        Vec3::new(0.051_445_995, 0.107_396_96, 0.629_978_7),
    );
    let perceived =
        |color: Vec4| (CONES * color.truncate().max(Vec3::ZERO).powf(GAMMA)).map(f32::cbrt);
    let mixed = perceived(a).lerp(perceived(b), t);
    (CONES.inverse() * (mixed * mixed * mixed))
        .max(Vec3::ZERO)
        .powf(1.0 / GAMMA)
        .extend(a.w + (b.w - a.w) * t)
}
