//! Setting the clock and stepping frames.

use std::task::{Poll, ready};
use std::time::Instant;

use tiller_protocol::{
    Empty, Error, PlaybackState, PumpFrames, SetPlayback, SetTime, TimePosition,
};

use crate::clock::checked_time;
use crate::task::SLICE;
use crate::{Answer, Engine, Result};

const MAX_SPEED: f64 = 1000.0;

/// Answers once the state has been simulated up to the new time, so that it never depends on who looked when.
pub fn set_time(engine: &mut Engine, request: SetTime) -> Result<Answer<TimePosition>> {
    let position = |engine: &mut Engine, ()| {
        let bars = engine.clock.bars();
        Ok(Answer::Now(TimePosition {
            time_in_bars: bars,
            time_in_secs: bars * engine.seconds_per_bar(),
        }))
    };
    let seconds = match request.time_in_secs {
        None => ("seconds", request.seconds),
        given => ("timeInSecs", given),
    };
    let Some(bars) = engine.bars_from(("timeInBars", request.time_in_bars), seconds)? else {
        return position(engine, ());
    };
    engine.head_for(bars)?;
    engine.counters.playback_frame += 1;
    engine.after(Engine::arrive, position)
}

pub fn set_playback(engine: &mut Engine, request: SetPlayback) -> Result<PlaybackState> {
    let clock = &mut engine.clock;
    let speed = request.speed.or(request.playing.map(f64::from)).unwrap_or(clock.speed);
    if !(-MAX_SPEED..=MAX_SPEED).contains(&speed) {
        return Err(Error::invalid_param(format!(
            "'speed' must be within {MAX_SPEED} of 0, not {speed}."
        )));
    }
    clock.loop_range = match request.loop_in_bars.as_deref() {
        None => clock.loop_range.clone(),
        Some([]) => None,
        Some(&[start, end]) if start < end => {
            Some(checked_time("loopInBars", start)?..checked_time("loopInBars", end)?)
        }
        Some(_) => {
            return Err(Error::invalid_param(
                "'loopInBars' must be a start and a later end, or empty.",
            ));
        }
    };
    clock.speed = speed;
    let loop_in_bars = clock.loop_range.as_ref().map(|range| [range.start, range.end]);
    Ok(PlaybackState { playback_speed: speed, loop_in_bars })
}

pub fn pump_frames(engine: &mut Engine, request: PumpFrames) -> Result<Answer<Empty>> {
    let (mut left, mut is_evaluated, mut drawing) = (request.frames(), true, None);
    Answer::poll(engine, move |engine| {
        let deadline = Instant::now() + SLICE;
        loop {
            if !is_evaluated {
                ready!(engine.settle())?;
                is_evaluated = true;
            }
            if left == 0 {
                return Poll::Ready(Ok(Empty {}));
            }
            if Instant::now() > deadline {
                return engine.yield_turn();
            }
            ready!(engine.await_device(&mut drawing))?;
            ready!(engine.step_frame(1));
            (left, is_evaluated, engine.has_undrawn_frame) = (left - 1, false, true);
        }
    })
}
