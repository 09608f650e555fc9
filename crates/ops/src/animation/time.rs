use tiller_eval::{Choice, Cx, Eval, Operator, Result};

/// The current time.
#[derive(Operator)]
#[output(Timefloat, "The time.")]
pub struct Time {
    /// Multiplies the time.
    #[input(default = 1.0)]
    speed_factor: f32,
    /// The local clocks follow clips and SetTime. The others are the timeline's, so that a picture can be made
    /// again. Frozen is 0.
    mode: Clock,
    /// Bars of four beats, or seconds.
    units: Units,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Clock {
    LocalIdleMotionFxTime,
    LocalTime,
    PlaybackTime,
    Runtime,
    Frozen,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Units {
    Bars,
    Secs,
}

impl Eval for Time {
    type Output = f32;

    fn eval(self, cx: &mut Cx) -> Result<f32> {
        let bars = match self.mode {
            Clock::LocalIdleMotionFxTime | Clock::LocalTime => cx.time(),
            Clock::PlaybackTime | Clock::Runtime => cx.playback_time(),
            Clock::Frozen => 0.0,
        };
        let time = match self.units {
            Units::Bars => bars,
            Units::Secs => cx.seconds(bars),
        };
        Ok((time * f64::from(self.speed_factor)) as f32)
    }
}
