use tiller_eval::{Cx, Eval, Operator, Result, Sourced};

use super::clock::SpeedFactor;
use crate::math::{fade, wrap};
use glam::FloatExt;

/// Counts up on the beat, or on a trigger.
#[derive(Operator)]
#[op(stateful)]
#[output(Result, "The count.")]
#[output(WasStep, "True in a frame in which it counted.")]
pub struct Counter {
    /// Counts in each frame in which it is true. Wired or keyframed, it takes the place of the beat.
    #[input(trigger)]
    trigger_increment: Sourced<bool>,
    /// Puts the count back to the start.
    #[input(trigger)]
    trigger_reset: bool,
    /// Added to the count.
    start_value: f32,
    /// What each step adds.
    #[input(default = 1.0)]
    increment: f32,
    /// The count wraps at this. 0 never wraps.
    modulo: f32,
    /// Steps in a bar.
    #[input(default = 1.0)]
    rate: f32,
    /// Shifts the beat.
    #[input(unit = "steps")]
    phase: f32,
    /// The share of a step spent gliding to the new count.
    #[input(range = 0.0..=1.0)]
    blending: f32,
    /// Eases the glide in and out.
    #[input(default = true)]
    smooth_blending: bool,
    /// Multiplies the rate by the variable SpeedFactorA or SpeedFactorB, where that is set.
    #[input(default = SpeedFactor::FactorB)]
    allow_speed_factor: SpeedFactor,
}

impl Eval for Counter {
    type Output = (f32, bool);

    fn eval(self, cx: &mut Cx) -> Result<(f32, bool)> {
        let beats = cx.playback_time() * f64::from(self.rate) * self.allow_speed_factor.read(cx)
            + f64::from(self.phase);
        let (last, elapsed) = cx
            .recall::<Count>()
            .map_or((Count::default(), 0.0), |(last, elapsed)| (*last, elapsed));
        let Sourced { value: trigger, is_driven } = self.trigger_increment;
        let on_beat = !is_driven && last.beat != Some(beats.trunc());
        let steps = on_beat || trigger && (elapsed != 0.0 || !last.trigger);

        let mut count = Count { beat: Some(beats.trunc()), trigger, ..last };
        if self.trigger_reset {
            (count.from, count.to) = (0.0, 0.0);
        } else if steps {
            (count.from, count.to) = (last.to, last.to + self.increment);
            count.since = if on_beat { beats.floor() } else { beats };
        }
        cx.keep(count);

        let glide = if self.blending > 0.0 {
            ((beats - count.since) as f32 / self.blending).clamp(0.0, 1.0)
        } else {
            1.0
        };
        let value =
            count.from.lerp(count.to, if self.smooth_blending { fade(glide) } else { glide });
        Ok((
            self.start_value + if self.modulo == 0.0 { value } else { wrap(value, self.modulo) },
            steps,
        ))
    }
}

#[derive(Clone, Copy, Default)]
struct Count {
    from: f32,
    to: f32,
    /// When the glide began, in beats.
    since: f64,
    beat: Option<f64>,
    trigger: bool,
}
