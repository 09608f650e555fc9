//! Time, and the state that moves with it.

use std::ops::Range;
use std::task::{Poll, ready};
use std::time::{Duration, Instant};

use tiller_eval::{FRAME_RATE, Moment, Seeker, Stage, next_frame};
use tiller_graph::{ChildId, Document, SlotId, SymbolId};
use tiller_protocol::Error;

use crate::seeking::{Seeking, too_far};
use crate::{Engine, Result};

/// About 30 years, in seconds or in bars.
const MAX_TIME: f64 = 1e9;
const FRAME: Duration = Duration::from_nanos((1e9 / FRAME_RATE) as u64);
/// After a longer stall, playback goes on from where it was.
const MAX_SKIPPED_FRAMES: u32 = 60;

/// The playback clock.
#[derive(Default)]
pub struct Clock {
    /// 1 is normal, 0 paused, below 0 backwards.
    pub speed: f64,
    /// The bars that playback repeats.
    pub loop_range: Option<Range<f64>>,
    pub(crate) moment: Moment,
    /// Until it ends, the clock stays where it was.
    seeking: Option<Seeking>,
    /// Whether the state has to be simulated again before anything reads it.
    has_lost_state: bool,
    seeker: Seeker,
    /// The checkpoints of the last look at another time.
    pub(crate) spare_seeker: Seeker,
    /// When the next frame of playback in real time is due.
    due: Option<Instant>,
    /// The number of sixtieths of a second that the last frame stood for.
    pub(crate) last_frame_length: u32,
}

impl Clock {
    /// The position in bars.
    pub fn bars(&self) -> f64 {
        self.moment.bars
    }

    /// Where to draw a playhead: the position, or where a seek is heading.
    pub fn playhead(&self) -> f64 {
        self.seeking.as_ref().map_or(self.moment.bars, |seeking| seeking.bars)
    }

    /// Whether time moves with frames.
    pub fn is_playing(&self) -> bool {
        self.speed.abs() > 0.001
    }

    /// Drops state that lived on a lost device. The next look simulates it again.
    pub(crate) fn forget_state(&mut self) {
        self.seeking = Some(Seeking::to(self.playhead()));
        self.has_lost_state = true;
        self.moment = Moment::without_history(self.moment.bars);
        self.forget_checkpoints();
    }

    /// Checkpoints hold only for the evaluator that made them.
    pub(crate) fn forget_checkpoints(&mut self) {
        (self.seeker, self.spare_seeker) = Default::default();
    }

    fn wrapped(&self, bars: f64) -> f64 {
        match self
            .loop_range
            .as_ref()
            .filter(|range| range.contains(&self.bars()) && !range.contains(&bars))
        {
            Some(range) => range.start + (bars - range.start).rem_euclid(range.end - range.start),
            None => bars,
        }
    }
}

/// Refuses a time that is not finite or is absurdly far.
pub(crate) fn checked_time(field: &str, time: f64) -> Result<f64> {
    let within = (time.abs() <= MAX_TIME).then_some(time);
    within.ok_or_else(|| {
        Error::invalid_param(format!("'{field}' must be within {MAX_TIME} of 0, not {time}."))
    })
}

impl Engine {
    /// The open project's tempo.
    pub fn bpm(&self) -> f64 {
        self.session.as_ref().map_or(Document::DEFAULT_BPM, |session| session.document().bpm())
    }

    /// The length of a bar in seconds.
    pub fn seconds_per_bar(&self) -> f64 {
        240.0 / self.bpm()
    }

    /// The bars that a pair of parameters such as `timeInBars` and `timeInSecs` give, each with its name. The first wins.
    pub(crate) fn bars_from(
        &self,
        (bars_field, bars): (&str, Option<f64>),
        (seconds_field, seconds): (&str, Option<f64>),
    ) -> Result<Option<f64>> {
        match (bars, seconds) {
            (Some(bars), _) => checked_time(bars_field, bars).map(Some),
            (_, Some(seconds)) => {
                Ok(Some(checked_time(seconds_field, seconds)? / self.seconds_per_bar()))
            }
            _ => Ok(None),
        }
    }

    /// Starts a seek, in place of any that is under way. [`arrive`](Self::arrive) carries it out.
    pub(crate) fn head_for(&mut self, bars: f64) -> Result<()> {
        // Refused now, it leaves another client's seek alone.
        if let Some((stage, session)) = self.stage().zip(self.session.as_mut()) {
            let (evaluator, world) = session.evaluation();
            evaluator.frames_to(world, stage.root, bars).map_err(too_far)?;
        }
        self.clock.seeking = Some(Seeking::to(bars));
        Ok(())
    }

    /// Works for one slice on the seek that is under way, if any.
    pub(crate) fn arrive(&mut self) -> Poll<Result<()>> {
        let Some(mut seeking) = self.clock.seeking.take() else { return Poll::Ready(Ok(())) };
        let mut seeker = std::mem::take(&mut self.clock.seeker);
        let moment = match self.stage() {
            Some(stage) => seeking.work(self, &mut seeker, &stage),
            None => Poll::Ready(Ok(Moment::without_history(seeking.bars))),
        };
        (self.clock.seeker, self.clock.seeking) = (seeker, moment.is_pending().then_some(seeking));
        let moment = ready!(moment);
        self.clock.has_lost_state = false;
        self.clock.moment = moment?;
        self.revision += 1;
        Poll::Ready(Ok(()))
    }

    /// Makes the device and the state fit for use after the device was lost. It is free otherwise.
    pub(crate) fn recover(&mut self) -> Poll<()> {
        self.recover_device();
        if self.clock.has_lost_state {
            // Too far to simulate, the state starts afresh from here.
            _ = ready!(self.arrive());
        }
        Poll::Ready(())
    }

    /// Ends a frame that stands for `length` sixtieths of a second.
    pub(crate) fn step_frame(&mut self, length: u32) -> Poll<()> {
        ready!(self.recover());
        let mut bars = self.clock.bars();
        if self.clock.is_playing() {
            bars = self.clock.wrapped(next_frame(
                bars,
                self.bpm(),
                self.clock.speed * f64::from(length),
            ));
        }
        self.count_updates_afresh();
        ready!(self.step_to(bars));
        self.clock.last_frame_length = length;
        self.counters.frame += 1;
        self.counters.playback_frame += 1;
        self.revision += 1;
        self.log().set_counters(self.counters);
        Poll::Ready(())
    }

    /// Lets operators with state see the inputs as they are, with no time passing, so that no flank is lost.
    pub(crate) fn latch(&mut self) -> Poll<()> {
        self.step_to(self.clock.bars())
    }

    /// Lets operators see a bool input go false and then true.
    pub(crate) fn pulse(&mut self, input: (SymbolId, ChildId, SlotId), command: u64) -> Poll<()> {
        // An input that has just turned true is a flank of its own.
        ready!(self.latch());
        if let Some((stage, session)) = self.stage().zip(self.session.as_mut()) {
            let (evaluator, world) = session.evaluation();
            self.clock.moment =
                ready!(evaluator.pulse(world, &stage, &self.clock.moment, input, Some(command)));
        }
        Poll::Ready(())
    }

    /// Steps playback if it runs in real time and a frame is due. Returns when the next one is.
    pub(crate) fn follow_wall_clock(&mut self) -> Option<Instant> {
        if !(self.options.real_time && self.clock.is_playing() && self.clock.seeking.is_none()) {
            self.clock.due = None;
            return None;
        }
        let now = Instant::now();
        let due = *self.clock.due.get_or_insert(now + FRAME);
        if let Some(late) = now.checked_duration_since(due) {
            let length = (late.div_duration_f64(FRAME) as u32).saturating_add(1);
            // A frame that waits for a file is dropped.
            _ = self.step_frame(length.min(MAX_SKIPPED_FRAMES));
            self.clock.due = Some(due + FRAME * length);
        }
        self.clock.due
    }

    fn step_to(&mut self, bars: f64) -> Poll<()> {
        self.clock.moment = match self.stage().zip(self.session.as_mut()) {
            Some((stage, session)) => {
                let (evaluator, world) = session.evaluation();
                if evaluator.has_state(world, &stage) {
                    evaluator.refresh_assets();
                }
                ready!(evaluator.step(world, &stage, &self.clock.moment, bars))
            }
            None => Moment::without_history(bars),
        };
        Poll::Ready(())
    }

    fn stage(&self) -> Option<Stage> {
        let session = self.session.as_ref()?;
        let shown = session.shown();
        let root = shown.as_ref().map_or(session.root(), |target| target.root);
        Some(Stage { root, shown, resolution: self.output_size })
    }
}
