use tiller_eval::{Cx, Eval, Operator, Result};

use super::easing::{Direction, Easing};
use glam::FloatExt;

/// Glides to a number whenever it changes.
#[derive(Operator)]
#[op(stateful)]
#[output(Result, "The number on its way.")]
pub struct Ease {
    /// The number to glide to.
    value: f32,
    /// How long a glide takes.
    #[input(default = 0.25, range = 0.001..=999.0, unit = "bars")]
    duration: f32,
    /// Which ends of the glide are eased.
    #[input(default = Direction::InOut)]
    direction: Direction,
    /// The curve of the easing.
    #[input(default = Easing::Expo)]
    interpolation: Easing,
}

impl Eval for Ease {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        let time = cx.time();
        let value_of = |glide: &Glide| {
            let share = if self.duration > 0.0 {
                ((time - glide.start) as f32 / self.duration).clamp(0.0, 1.0)
            } else {
                1.0
            };
            glide.from.lerp(glide.to, self.interpolation.apply(self.direction, share))
        };
        let glide = match cx.recall::<Glide>() {
            Some((last, _)) if last.to == self.value => *last,
            Some((last, _)) if value_of(&last).is_finite() => {
                Glide { from: value_of(&last), to: self.value, start: time }
            }
            _ => Glide { from: self.value, to: self.value, start: time },
        };
        cx.keep(glide);
        Ok(value_of(&glide))
    }
}

#[derive(Clone, Copy)]
struct Glide {
    from: f32,
    to: f32,
    start: f64,
}
