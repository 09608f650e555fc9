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
    #[input(default = Move::DidChange)]
    mode: Move,
    /// The local clock, or the timeline's.
    #[input(default = Clock::LocalFxTime)]
    which_time: Clock,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Move {
    DidRewind,
    DidAdvanced,
    DidChange,
    DidAdvancedWithMotionBlur,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Clock {
    LocalTime,
    LocalFxTime,
    GlobalTime,
    GlobalFxTime,
}

impl Eval for HasTimeChanged {
    type Output = (bool, f32);

    fn eval(self, cx: &mut Cx) -> Result<(bool, f32)> {
        let time = match self.which_time {
            Clock::LocalTime | Clock::LocalFxTime => cx.time(),
            Clock::GlobalTime | Clock::GlobalFxTime => cx.playback_time(),
        };
        let delta = (time - previous(cx, time).unwrap_or(time)) as f32;
        let moved = match self.mode {
            Move::DidRewind => -delta,
            Move::DidAdvanced | Move::DidAdvancedWithMotionBlur => delta,
            Move::DidChange => delta.abs(),
        };
        Ok((moved > self.threshold, delta))
    }
}
