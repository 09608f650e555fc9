//! Repeating a measurement and taking the middle.

use std::time::{Duration, Instant};

use anyhow::Result;

const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 1000;
/// Past the fewest, no round starts after this long.
const PATIENCE: Duration = Duration::from_millis(250);

/// What `action` gives, and how long it took.
pub fn timed<T>(action: impl FnOnce() -> Result<T>) -> Result<(T, Duration)> {
    let started = Instant::now();
    Ok((action()?, started.elapsed()))
}

/// The median of the times that `round` reports. Round 0 only warms up; quick rounds are repeated more often.
pub fn median(mut round: impl FnMut(usize) -> Result<Duration>) -> Result<Duration> {
    medians(|number| Ok([round(number)?])).map(|[time]| time)
}

/// The same for several times that are taken in turn, and so under the same load.
pub fn medians<const N: usize>(
    mut round: impl FnMut(usize) -> Result<[Duration; N]>,
) -> Result<[Duration; N]> {
    round(0)?;
    let (started, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < FEWEST_ROUNDS || rounds.len() < MOST_ROUNDS && started.elapsed() < PATIENCE
    {
        rounds.push(round(rounds.len() + 1)?);
    }
    Ok(std::array::from_fn(|index| middle(rounds.iter().map(|times| times[index]).collect())))
}

pub fn middle(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
