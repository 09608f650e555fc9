use std::sync::Arc;

use tiller_eval::{Choice, Cx, Eval, Operator, Result};

use crate::math::{bias, fade};

/// Runs from one number to another when it is triggered.
#[derive(Operator)]
#[op(stateful)]
#[output(Result, "The number now.")]
#[output(HasCompleted, "True once a forward run has ended.")]
pub struct TriggerAnim {
    /// Starts a run when it changes.
    #[input(trigger)]
    trigger: bool,
    /// The course of the run.
    shape: Course,
    /// Which change starts a run. ForwardAndBackwards runs back, from where it is, on false.
    anim_mode: Start,
    /// How long a run takes.
    #[input(default = 1.0, unit = "bars")]
    duration: f32,
    /// The result before a run.
    base: f32,
    /// What a run adds.
    #[input(default = 1.0)]
    amplitude: f32,
    /// The wait before a run.
    #[input(unit = "bars")]
    delay: f32,
    /// Leans the shape to its low or high end. 0.5 changes nothing.
    #[input(default = 0.5, range = 0.0..=1.0)]
    bias: f32,
    /// The local clock, or for the other two the timeline's.
    time_mode: Clock,
    /// An int variable that counts as Trigger being true while it is 1.
    #[input(default = "__Trigger")]
    use_trigger_var: Arc<str>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Course {
    Linear,
    SmoothStep,
    EaseIn,
    EaseOut,
    Shake,
    Kick,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Start {
    OnlyOnTrue,
    OnlyOnFalse,
    ForwardAndBackwards,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Clock {
    #[choice(name = "LocalFxTime")]
    Local,
    #[choice(name = "PlayTime")]
    Playback,
    #[choice(name = "AppRunTime")]
    Running,
}

impl Eval for TriggerAnim {
    type Output = (f32, bool);

    fn eval(self, cx: &mut Cx) -> Result<(f32, bool)> {
        let time = if self.time_mode == Clock::Local { cx.time() } else { cx.playback_time() };
        let trigger = self.trigger || cx.int_variable(&self.use_trigger_var) == Some(1);
        let mut run = cx.recall::<Run>().map_or_else(Run::default, |(last, _)| *last);
        if trigger != run.trigger {
            let start = time + f64::from(self.delay);
            run = match (self.anim_mode, trigger) {
                (Start::OnlyOnTrue, true) | (Start::OnlyOnFalse, false) => {
                    Run { trigger, start, from: 0.0, direction: 1.0 }
                }
                (Start::ForwardAndBackwards, _) => Run {
                    trigger,
                    start,
                    from: run.progress(time, self.duration),
                    direction: if trigger { 1.0 } else { -1.0 },
                },
                _ => Run { trigger, ..run },
            };
        }
        cx.keep(run);
        let progress = run.progress(time, self.duration);
        Ok((self.base + self.amplitude * bias(self.shape.at(progress), self.bias), progress == 1.0))
    }
}

#[derive(Clone, Copy, Default)]
struct Run {
    trigger: bool,
    start: f64,
    from: f32,
    /// 1 forwards, -1 backwards, 0 before the first run.
    direction: f32,
}

impl Run {
    fn progress(&self, time: f64, duration: f32) -> f32 {
        let covered = if duration > 0.0 {
            (time - self.start) as f32 / duration
        } else {
            f32::from(time >= self.start)
        };
        (self.from + self.direction * covered.clamp(0.0, 1.0)).clamp(0.0, 1.0)
    }
}

impl Course {
    fn at(self, progress: f32) -> f32 {
        match self {
            Self::Linear => progress,
            Self::SmoothStep => fade(progress),
            Self::EaseIn => 2.0 * fade(progress / 2.0),
            Self::EaseOut => 2.0 * fade(progress / 2.0 + 0.5) - 1.0,
            Self::Shake => (progress * 40.0).sin() * (1.0 - progress),
            Self::Kick if progress == 0.0 => 0.0,
            Self::Kick => 1.0 - progress,
        }
    }
}
