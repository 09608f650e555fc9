//! Curves and gradients, against values worked out by hand.

use glam::Vec4;
use tiller_graph::*;

fn curve(interpolation: Interpolation, points: &[(f64, f64)]) -> Curve {
    Curve::new(points.iter().map(|&(time, value)| Key::new(time, value, interpolation)))
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-3, "{actual} is not {expected}");
}

#[test]
fn each_interpolation_has_its_shape() {
    use Interpolation::*;
    // The middle key's slope is 5 for Cubic and is limited to 3 for Smooth. Hermite at 0.5: (a + b) / 2 + (m0 - m1) / 8.
    for (interpolation, expected) in
        [(Constant, 0.0), (Linear, 0.5), (Horizontal, 0.5), (Cubic, -0.125), (Smooth, 0.125)]
    {
        let curve = curve(interpolation, &[(0.0, 0.0), (1.0, 1.0), (2.0, 10.0)]);
        assert_near(curve.sample(0.5), expected);
        assert_eq!([-1.0, 1.0, 3.0].map(|time| curve.sample(time)), [0.0, 1.0, 10.0]);
    }
    assert_eq!(Curve::default().sample(1.0), 0.0);
}

#[test]
fn stored_angles_and_weights_are_used() {
    let mut first = Key::new(0.0, 0.0, Interpolation::Tangent);
    first.outgoing.angle = Some(2f64.atan() + std::f64::consts::PI);
    let last = Key::new(2.0, 1.0, Interpolation::Horizontal);
    assert_near(Curve::new([first, last]).sample(1.0), 1.0);

    // The handles are now (4/3, 8/3) and (4/3, 1), so the Bézier's middle is (1.25, 1.5).
    (first.weighted, first.outgoing.tension) = (true, 2.0);
    assert_near(Curve::new([first, last]).sample(1.25), 1.5);
}

#[test]
fn curves_continue_outside_their_keys() {
    use Extrapolation::*;
    let mut curve = curve(Interpolation::Linear, &[(1.0, 0.0), (3.0, 4.0)]);
    for (mode, expected) in [
        (Constant, [0.0, 4.0]),
        (Cycle, [3.0, 1.0]),
        (CycleWithOffset, [-1.0, 5.0]),
        (Oscillate, [1.0, 3.0]),
    ] {
        (curve.pre, curve.post) = (mode, mode);
        assert_eq!([0.5, 3.5].map(|time| curve.sample(time)), expected, "{mode:?}");
    }
}

#[test]
fn each_gradient_interpolation_has_its_shape() {
    use GradientInterpolation::*;
    let steps = [(1.0, 0.0), (0.0, 0.0), (0.5, 1.0)];
    let steps = steps.map(|(position, grey)| GradientStep { position, color: Vec4::splat(grey) });
    for (interpolation, expected) in
        [(Linear, 0.25), (Hold, 0.0), (Smooth, 0.1035), (OkLab, 0.151), (Spline, 0.3672)]
    {
        let gradient = Gradient::new(interpolation, steps.into());
        assert_near(gradient.sample(0.125).x.into(), expected);
        assert_eq!(gradient.sample(7.0), Vec4::ZERO);
    }
    assert_eq!(Gradient::new(Linear, Vec::new()).sample(0.5), Vec4::ONE);
}
