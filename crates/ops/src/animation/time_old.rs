use tiller_eval::{Choice, Cx, Eval, Operator, Result};

/// An older Time.
#[derive(Operator)]
#[op(name = "_Time_old")]
#[output(TimeInBars, "The chosen clock.")]
#[output(TimeInSecs, "The timeline's seconds.")]
pub struct TimeOld {
    /// The clock and the unit of TimeInBars.
    mode: Clock,
    /// Multiplies the time.
    #[input(default = 1.0)]
    speed_factor: f32,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Clock {
    LocalFxTimeInBars,
    LocalTimeInBars,
    LocalTimeInSecs,
    PlaybackTimeInBars,
}

impl Eval for TimeOld {
    type Output = (f32, f32);

    fn eval(self, cx: &mut Cx) -> Result<(f32, f32)> {
        let (local, playback) = (cx.time(), cx.playback_time());
        let time = match self.mode {
            Clock::LocalFxTimeInBars | Clock::LocalTimeInBars => local,
            Clock::LocalTimeInSecs => cx.seconds(local),
            Clock::PlaybackTimeInBars => playback,
        };
        Ok((time as f32 * self.speed_factor, cx.seconds(playback) as f32 * self.speed_factor))
    }
}
