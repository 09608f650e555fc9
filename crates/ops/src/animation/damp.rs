use tiller_eval::{Choice, Cx, Eval, Operator, Result};

/// Follows a number with a lag, smoothing its jumps.
#[derive(Operator)]
#[op(stateful)]
#[output(Result, "The smoothed number.")]
pub struct Damp {
    /// The number to follow.
    value: f32,
    /// From following at once to never moving.
    #[input(default = 0.95, range = 0.0..=1.0)]
    damping: f32,
    /// Closing a share of the gap in each frame, or a spring that does not overshoot.
    method: Method,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Method {
    LinearInterpolation,
    DampedSpring,
}

impl Eval for Damp {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        let motion = match cx.recall::<Motion>() {
            Some((last, 0.0)) => *last,
            Some((last, elapsed)) if last.position.is_finite() => {
                self.step(*last, cx.seconds(elapsed).abs() as f32)
            }
            _ => Motion { position: self.value, velocity: 0.0 },
        };
        cx.keep(motion);
        Ok(motion.position)
    }
}

#[derive(Clone, Copy)]
struct Motion {
    position: f32,
    velocity: f32,
}

impl Damp {
    fn step(&self, last: Motion, seconds: f32) -> Motion {
        let damping = self.damping.clamp(0.0, 1.0);
        let gap = last.position - self.value;
        match self.method {
            Method::LinearInterpolation => {
                Motion { position: self.value + gap * damping, velocity: 0.0 }
            }
            Method::DampedSpring => {
                // The exact path of a critically damped spring, which is stable at any step.
                let frequency = (0.5 / (damping + 0.001)).sqrt();
                let (drift, decay) =
                    (last.velocity + frequency * gap, (-frequency * seconds).exp());
                Motion {
                    position: self.value + (gap + drift * seconds) * decay,
                    velocity: (last.velocity - frequency * drift * seconds) * decay,
                }
            }
        }
    }
}
