use tiller_eval::{Choice, Cx, Eval, Operator, Result};

use super::clock::previous;

/// Tells whether time has moved since the last frame.
#[derive(Operator)]
#[op(stateful)]
#[output(HasChanged, "Whether it moved.")]
#[output(DeltaTime, "How far, in bars.")]
pub struct HasTimeChanged {
    /// Smaller moves do not count.
    #[input(unit = "bars")]
    threshold: f32,
    /// Which way it has to move. The last is the same as DidAdvanced.
    #[input(default = Move::Either)]
    mode: Move,
    /// The local clock, or the timeline's.
    #[input(default = Clock::LocalFx)]
    which_time: Clock,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Move {
    #[choice(name = "DidRewind")]
    Back,
    #[choice(name = "DidAdvanced")]
    Forward,
    #[choice(name = "DidChange")]
    Either,
    #[choice(name = "DidAdvancedWithMotionBlur")]
    ForwardWithMotionBlur,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Clock {
    #[choice(name = "LocalTime")]
    Local,
    #[choice(name = "LocalFxTime")]
    LocalFx,
    #[choice(name = "GlobalTime")]
    Global,
    #[choice(name = "GlobalFxTime")]
    GlobalFx,
}

impl Eval for HasTimeChanged {
    type Output = (bool, f32);

    fn eval(self, cx: &mut Cx) -> Result<(bool, f32)> {
        let time = match self.which_time {
            Clock::Local | Clock::LocalFx => cx.time(),
            Clock::Global | Clock::GlobalFx => cx.playback_time(),
        };
        let delta = (time - previous(cx, time).unwrap_or(time)) as f32;
        let moved = match self.mode {
            Move::Back => -delta,
            Move::Forward | Move::ForwardWithMotionBlur => delta,
            Move::Either => delta.abs(),
        };
        Ok((moved > self.threshold, delta))
    }
}
