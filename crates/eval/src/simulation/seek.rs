//! Finding the state at any time, by stepping from 0.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Poll;
use std::time::Instant;

use tiller_graph::SymbolId;
use tiller_render::Gpu;

use super::{FRAME_RATE, Moment, Stage, frames_per_bar, snap};
use crate::{Evaluator, Target, World};

/// How far from 0 a graph with state can be sought.
pub const MAX_SIMULATED_SECONDS: f64 = 600.0;

/// A checkpoint holds every particle and feedback picture, so there are few, and they spread out as time grows.
const MAX_CHECKPOINTS: usize = 8;
const FIRST_CHECKPOINT_SPACING: u32 = 60;

/// A seek past [`MAX_SIMULATED_SECONDS`].
#[derive(Debug, thiserror::Error)]
#[error(
    "this graph has state, which is simulated from time 0 for at most {MAX_SIMULATED_SECONDS} s; {0:.1} s is too far"
)]
pub struct TooFarToSimulate(f64);

/// How far a seek has come.
pub enum Seek {
    Arrived(Moment),
    /// The deadline came, or a frame went to the device. Call again once that has caught up: otherwise its queue
    /// grows without bound, with other clients' pictures at the back of it.
    Working,
    /// Call again after the asset host is woken.
    Loading,
}

/// All that checkpoints depend on.
#[derive(PartialEq)]
struct Basis {
    revision: u64,
    stage: Stage,
    ends: Arc<[Target]>,
}

/// Steps a graph from time 0, and keeps checkpoints until the graph or the stage changes.
/// Seeks that run at the same time need one each.
#[derive(Default)]
pub struct Seeker {
    basis: Option<Basis>,
    checkpoints: BTreeMap<u32, Moment>,
    spacing: u32,
    /// Where the last call stopped, with its frame number.
    latest: (u32, Moment),
    starts: u64,
}

impl Evaluator {
    /// The number of frames that a seek to `bars` steps through. Without state there are none.
    pub fn frames_to(
        &mut self,
        world: World,
        root: SymbolId,
        bars: f64,
    ) -> Result<u32, TooFarToSimulate> {
        if self.stateful.ends(world, root).is_empty() {
            return Ok(0);
        }
        let frames = snap(bars * frames_per_bar(world.document.bpm())).ceil();
        if frames > MAX_SIMULATED_SECONDS * FRAME_RATE {
            return Err(TooFarToSimulate(frames / FRAME_RATE));
        }
        Ok(frames as u32)
    }
}

impl Seeker {
    /// Works towards the moment at `bars` until `deadline`, taking at least one step.
    pub fn seek(
        &mut self,
        evaluator: &mut Evaluator,
        world: World,
        stage: &Stage,
        bars: f64,
        deadline: Instant,
    ) -> Result<Seek, TooFarToSimulate> {
        evaluator.refresh_assets();
        let goal = evaluator.frames_to(world, stage.root, bars)?;
        let ends = evaluator.stateful.ends(world, stage.root);
        self.resume(Basis { revision: evaluator.revision, stage: stage.clone(), ends }, goal);

        let frames_per_bar = frames_per_bar(world.document.bpm());
        let submissions = |evaluator: &Evaluator| evaluator.gpu.ready().map(Gpu::submissions);
        let submitted = submissions(evaluator);
        while self.latest.0 < goal {
            let frame = self.latest.0 + 1;
            let Poll::Ready(moment) =
                evaluator.step(world, stage, &self.latest.1, f64::from(frame) / frames_per_bar)
            else {
                return Ok(Seek::Loading);
            };
            self.reach(frame, moment);
            if submissions(evaluator) != submitted || (frame < goal && Instant::now() >= deadline) {
                return Ok(Seek::Working);
            }
        }
        Ok(Seek::Arrived(Moment { bars, memory: self.latest.1.memory.clone() }))
    }

    /// How often it has started afresh, because the graph or the stage was not what it had been.
    pub fn starts(&self) -> u64 {
        self.starts
    }

    /// Makes `latest` the nearest known moment that is not past `goal`.
    fn resume(&mut self, basis: Basis, goal: u32) {
        if self.basis.as_ref() != Some(&basis) {
            *self = Self {
                basis: Some(basis),
                spacing: FIRST_CHECKPOINT_SPACING,
                starts: self.starts + 1,
                ..Self::default()
            };
        }
        let checkpoint = self.checkpoints.range(..=goal).next_back();
        let checkpoint = checkpoint.map_or_default(|(frame, moment)| (*frame, moment.clone()));
        if !(checkpoint.0..=goal).contains(&self.latest.0) {
            self.latest = checkpoint;
        }
    }

    fn reach(&mut self, frame: u32, moment: Moment) {
        if frame.is_multiple_of(self.spacing) {
            self.checkpoints.insert(frame, moment.clone());
        }
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            self.spacing *= 2;
            self.checkpoints.retain(|frame, _| frame.is_multiple_of(self.spacing));
        }
        self.latest = (frame, moment);
    }
}
