//! What an operator can ask for while it runs.

use std::any::Any;
use std::sync::Arc;

use glam::UVec2;
use smallvec::SmallVec;
use tiller_graph::{OutputDef, SlotId};
use tiller_render::{Command, Gpu, LazyGpu, Setting, Shading, Space};

use crate::assets::Assets;
use crate::evaluator::{MAX_PULLS, Node, NodeId};
use crate::operator::Item;
use crate::scope::{Facets, Scope};
use crate::simulation::{Kept, Memory};
use crate::{
    Asset, Change, Data, Halt, Lazy, Result, Severity, Slot, StateKey, Status, StatusCode,
};

/// A lazy input that an operator wants, under these changes to its context.
pub(crate) type Wanted = (Item, SmallVec<Change, 1>);

/// What one run of an operator did besides returning.
#[derive(Default)]
pub(crate) struct Effects {
    pub reads: Facets,
    pub wanted: Vec<Wanted>,
    pub is_loading: bool,
    /// Outputs that it was told nobody wants, so that what it returned for them is not cached.
    pub skipped_outputs: SmallVec<SlotId, 2>,
    pub kept: Vec<(StateKey, Kept)>,
    pub left: Vec<Change>,
    pub status: Option<Status>,
}

/// An operator's context. Whatever it reads here, its cached result depends on.
///
/// Pulling and loading may return [`Halt::Suspended`]. The operator is then run again from the start with the answers
/// in place, which is what keeps long chains off the machine stack. So pull and load first, and work afterwards.
pub struct Cx<'a> {
    pub(crate) id: NodeId,
    pub(crate) node: &'a mut Node,
    pub(crate) outputs: &'a [OutputDef],
    pub(crate) scope: &'a Scope,
    pub(crate) clip_progress: f64,
    pub(crate) is_stateful: bool,
    pub(crate) memory: &'a Memory,
    pub(crate) bpm: f64,
    pub(crate) gpu: &'a LazyGpu,
    pub(crate) assets: &'a mut Assets,
    /// What earlier runs asked for and this one has not yet taken.
    pub(crate) answers: &'a [Data],
    pub(crate) pulls_left: usize,
    pub(crate) effects: Effects,
}

impl<'a> Cx<'a> {
    fn read(&mut self, facet: Facets) -> &'a Scope {
        self.effects.reads |= facet;
        self.scope
    }

    /// The local time in bars, as clips and `SetTime` have mapped it.
    pub fn time(&mut self) -> f64 {
        self.read(Facets::TIME).time
    }

    /// The timeline's own time in bars.
    pub fn playback_time(&mut self) -> f64 {
        self.read(Facets::PLAYBACK_TIME).playback_time
    }

    /// How far the time is through this operator's clip, from 0 to 1. Without a clip, 0.
    pub fn clip_progress(&self) -> f64 {
        self.clip_progress
    }

    /// A span of bars in seconds.
    pub fn seconds(&self, bars: f64) -> f64 {
        bars * 240.0 / self.bpm
    }

    /// The size that the consumer asks for.
    pub fn resolution(&mut self) -> UVec2 {
        self.read(Facets::RESOLUTION).resolution
    }

    /// The camera and transform that what is made here will be drawn under. Commands get them when drawn, without this.
    pub fn space(&mut self) -> &'a Space {
        &self.read(Facets::SPACE).draw.space
    }

    /// The materials, lights, fog and environment in force. Commands get them when drawn, without this.
    pub fn shading(&mut self) -> &'a Shading {
        &self.read(Facets::SHADING).draw.shading
    }

    pub fn float_variable(&mut self, name: &str) -> Option<f32> {
        self.read(Facets::VARIABLES).variables.floats.get(name).copied()
    }

    pub fn int_variable(&mut self, name: &str) -> Option<i32> {
        self.read(Facets::VARIABLES).variables.ints.get(name).copied()
    }

    /// Changes the context of the inputs that this operator's consumer pulls after it.
    /// Call it before pulling, which is as far as a simulated frame runs the operator.
    pub fn leave(&mut self, change: Change) {
        self.effects.left.push(change);
    }

    pub fn gpu(&self) -> Result<&'a Gpu> {
        Ok(self.gpu.get()?)
    }

    /// Whether the output at this position has ever been pulled. If not, a costly one can be left empty.
    pub fn wants(&mut self, output: usize) -> bool {
        let unwanted = self
            .outputs
            .get(output)
            .filter(|output| !self.node.pulled_outputs.contains(&output.id));
        self.effects.skipped_outputs.extend(unwanted.map(|output| output.id));
        unwanted.is_none()
    }

    /// Evaluates a lazy input under `changes`. `None` where it brings nothing.
    pub fn pull<T: Slot>(
        &mut self,
        input: &Lazy<T>,
        changes: impl IntoIterator<Item = Change>,
    ) -> Result<Option<T>> {
        Ok(self.pull_all([(input, changes)])?.pop().flatten())
    }

    /// Evaluates lazy inputs in order, each under its own changes. Ask for everything in one call: when the graph is
    /// only being simulated, an operator without state is not run past its first.
    pub fn pull_all<'i, T: Slot + 'i>(
        &mut self,
        inputs: impl IntoIterator<Item = (&'i Lazy<T>, impl IntoIterator<Item = Change>)>,
    ) -> Result<Vec<Option<T>>> {
        let mut inputs = inputs.into_iter().peekable();
        if self.answers.is_empty() && inputs.peek().is_some() {
            let wanted =
                inputs.map(|(input, changes)| (input.item.clone(), changes.into_iter().collect()));
            let wanted: Vec<Wanted> = wanted.take(self.pulls_left + 1).collect();
            if wanted.len() > self.pulls_left {
                self.effects.reads |= Facets::BUDGET;
                let message =
                    format!("loops and groups pull more than {MAX_PULLS} inputs in one frame");
                return Err(Halt::error(StatusCode::InvalidInput, message));
            }
            self.effects.wanted = wanted;
            return Err(Halt::Suspended);
        }
        let answers = self.answers.split_off(..inputs.count()).ok_or(Halt::Empty)?;
        Ok(answers.iter().map(T::from_data).collect())
    }

    /// The commands in order, drawn under `settings`, of which the first is the outermost.
    /// Operators upstream see the settings in their context.
    pub fn draw_with(
        &mut self,
        settings: &[Setting],
        commands: &[Lazy<Command>],
    ) -> Result<Command> {
        let changes = || settings.iter().cloned().map(Change::Draw);
        let pulled = self.pull_all(commands.iter().map(|command| (command, changes())))?;
        let sequence = Command::sequence(pulled.into_iter().flatten().collect());
        Ok(settings
            .iter()
            .rev()
            .fold(sequence, |inner, setting| Command::with(setting.clone(), inner)))
    }

    /// The asset at an address, loaded on a worker and shared between operators.
    pub fn load<T: Asset>(&mut self, address: &str) -> Result<Arc<T>> {
        let load = self.assets.request::<T>(address, self.id, self.gpu, self.node.cause);
        let asset = load.asset();
        self.node.loads.push(load);
        self.effects.is_loading |= matches!(asset, Err(Halt::Suspended));
        asset
    }

    /// Makes the loads that follow read their files again, if `trigger` has just turned true.
    pub fn reload_on(&mut self, trigger: bool) {
        if std::mem::replace(&mut self.node.was_triggered, trigger) != trigger && trigger {
            self.assets.renew_read_by(self.id);
        }
    }

    /// Names this use of the operator, the same in every run: a seed, or a place for others to keep state.
    pub fn key(&self) -> StateKey {
        StateKey(self.id.0)
    }

    /// Whether frame steps run this operator: for one that is `stateful_if`, whether one of those inputs is set.
    pub fn is_stateful(&self) -> bool {
        self.is_stateful
    }

    /// What this operator kept in the last frame step, with the bars of local time since then.
    /// That is 0 while time stands still, and negative after it ran backwards.
    pub fn recall<S: Any + Send + Sync>(&mut self) -> Option<(Arc<S>, f64)> {
        let time = self.read(Facets::MEMORY | Facets::TIME).time;
        let kept = self.memory.get(self.key())?;
        Some((kept.state.clone().downcast().ok()?, time - kept.time))
    }

    /// The state to recall if the frame is stepped. Until it is, nothing changes: looking moves no state.
    /// The operator must be declared stateful.
    pub fn keep<S: Any + Send + Sync>(&mut self, state: S) {
        self.keep_for(self.key(), state);
    }

    /// Like [`keep`](Self::keep), in place of what an operator upstream kept. This is how feedback closes its loop.
    pub fn keep_for<S: Any + Send + Sync>(&mut self, key: StateKey, state: S) {
        let time = self.time();
        self.effects.kept.push((key, Kept { time, state: Arc::new(state) }));
    }

    /// Puts a status on the operator without stopping it. The gravest one stays, and is logged once.
    pub fn report(&mut self, status: Status) {
        if self.effects.status.as_ref().is_none_or(|earlier| earlier.severity < status.severity) {
            self.effects.status = Some(status);
        }
    }

    /// Reports that the value of `input` could not be used as it is.
    pub fn warn(&mut self, input: &str, message: impl ToString) {
        self.report(Status::new(Severity::Warning, StatusCode::InvalidInput, message).about(input));
    }

    /// Writes a line to the log, as this operator's.
    pub fn log(&self, message: &str) {
        tracing::info!(source = %self.node.child, command = self.node.cause, "{message}");
    }
}
