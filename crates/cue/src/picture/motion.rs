//! Statements about pictures across time.

use serde::Deserialize;

use super::compare::distance;
use super::{Picture, Tolerance};
use crate::outcome::Failure;

const MAX_FRAMES: usize = 10_000;
const DEFAULT_MAX_JUMP: f64 = 3.0;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Motion {
    #[serde(default)]
    from: f64,
    to: f64,
    #[serde(default = "default_frames")]
    frames: usize,
    /// Whether the picture at `to` is the one at `from`.
    loops: Option<bool>,
    /// Whether no frame changes over `max_jump` times as much as its neighbours do.
    smooth: Option<bool>,
    max_jump: Option<f64>,
}

fn default_frames() -> usize {
    24
}

impl Motion {
    pub fn validated(self) -> Result<Self, String> {
        if self.to <= self.from {
            Err("`to` must be later than `from`".into())
        } else if !(3..=MAX_FRAMES).contains(&self.frames) {
            Err(format!("`frames` must be from 3 to {MAX_FRAMES}"))
        } else if self.max_jump.is_some() && self.smooth.is_none() {
            Err("`maxJump` goes with `smooth`".into())
        } else {
            Ok(self)
        }
    }

    fn time(&self, frame: usize) -> f64 {
        self.from + (self.to - self.from) * frame as f64 / self.frames as f64
    }

    /// Takes the frames one by one and judges them. A still picture always fails, since it would pass everything.
    pub fn check(
        &self,
        tolerance: &Tolerance,
        mut picture_at: impl FnMut(f64) -> Result<Picture, Failure>,
    ) -> Result<(), Failure> {
        let first = picture_at(self.from)?;
        let (mut last, mut changes, mut moves) = (first.clone(), Vec::new(), false);
        for frame in 1..=self.frames {
            let next = picture_at(self.time(frame))?;
            changes.push(mean_change(&last, &next));
            moves = moves || !tolerance.same(&first, &next);
            last = next;
        }
        if !moves {
            return Err(Failure::new(format!(
                "nothing moves from {} s to {} s",
                self.from, self.to
            )));
        }
        match self.loops {
            Some(true) => tolerance.require_same(&first, &last, "the loop does not close")?,
            Some(false) if tolerance.same(&first, &last) => {
                return Err(Failure::new("the loop closes"));
            }
            _ => {}
        }
        let limit = self.max_jump.unwrap_or(DEFAULT_MAX_JUMP);
        match (self.smooth, find_jump(&changes, limit)) {
            (Some(true), Some((frame, change, around))) => {
                let (before, after) = (self.time(frame), self.time(frame + 1));
                let failure = Failure::mismatch(
                    format!("the picture jumps between {before:.3} s and {after:.3} s"),
                    format!(
                        "at most {limit} times the change of the frames around it, {around:.2}/255"
                    ),
                    format!("{change:.2}/255"),
                );
                Err(failure
                    .comparing(tolerance.comparison(&picture_at(before)?, &picture_at(after)?)))
            }
            (Some(false), None) => Err(Failure::new("no frame jumps")),
            _ => Ok(()),
        }
    }
}

fn mean_change(a: &Picture, b: &Picture) -> f64 {
    let total: u64 = a.visible().zip(b.visible()).map(|(a, b)| u64::from(distance(a, b))).sum();
    total as f64 / (f64::from(a.pixels.width()) * f64::from(a.pixels.height())).max(1.0)
}

/// The first change that dwarfs the second largest of the two on either side of it, so that a one-frame flash, which
/// is two large changes in a row, is found too. Changes far below the average are never jumps.
fn find_jump(changes: &[f64], limit: f64) -> Option<(usize, f64, f64)> {
    let average = changes.iter().sum::<f64>() / changes.len() as f64;
    changes.iter().enumerate().find_map(|(frame, &change)| {
        let near = frame.saturating_sub(2)..=frame + 2;
        let mut around: Vec<f64> =
            near.filter(|&at| at != frame).filter_map(|at| changes.get(at).copied()).collect();
        around.sort_by(|a, b| b.total_cmp(a));
        let around = *around.get(1)?;
        (change > limit * around && change > average / 2.0).then_some((frame, change, around))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn verdict(brightness: impl Fn(f64) -> f64) -> Result<(), String> {
        let motion: Motion =
            serde_json::from_value(json!({"to": 1, "loops": true, "smooth": true})).unwrap();
        let picture_at =
            |time| Ok(Picture::painted(|_, _| [(brightness(time) * 255.0) as u8, 0, 0, 255]));
        motion.check(&Tolerance::default(), picture_at).map_err(|failure| failure.summary)
    }

    fn pulse(time: f64) -> f64 {
        (time * std::f64::consts::PI).sin().powi(2)
    }

    #[test]
    fn an_eased_loop_passes_with_or_without_a_pause() {
        assert_eq!(verdict(pulse), Ok(()));
        assert_eq!(verdict(|time| pulse((time * 2.0).min(1.0))), Ok(()));
    }

    #[test]
    fn faulty_motion_is_named() {
        assert_eq!(verdict(|_| 0.5), Err("nothing moves from 0 s to 1 s".into()));
        assert_eq!(verdict(|time| time), Err("the loop does not close".into()));
        assert_eq!(
            verdict(f64::fract),
            Err("the picture jumps between 0.958 s and 1.000 s".into())
        );
        let flash = |time: f64| if time == 0.5 { 0.0 } else { pulse(time) };
        assert_eq!(verdict(flash), Err("the picture jumps between 0.458 s and 0.500 s".into()));
    }
}
