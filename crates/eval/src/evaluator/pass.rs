//! One evaluation of one output, on a stack of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::Poll;
use std::time::Instant;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use tiller_graph::{SlotId, Symbol};

use super::arguments::{Place, Reader};
use super::frame::{Depth, Frame, Job, Pull};
use super::node::{Cached, Trace};
use super::{Answer, Evaluator, MAX_PULLS, Node, NodeId, World};
use crate::context::Effects;
use crate::scope::{Facets, Scope};
use crate::simulation::{Memory, Writes, is_stateful};
use crate::{Cx, Data, Definition, Halt, Inputs, OutputData, Result, Severity, Status, StatusCode};

/// Graphs that each use the one before twice would otherwise fill the memory within a few dozen levels.
const MAX_USES: usize = 500_000;

pub(super) struct Pass<'e, 'w> {
    pub evaluator: &'e mut Evaluator,
    pub world: World<'w>,
    memory: &'e Memory,
    pulls_left: usize,
    /// The uses of graphs that were entered, and how many operators they hold together.
    entered: FxHashSet<NodeId>,
    uses: usize,
}

impl<'e, 'w> Pass<'e, 'w> {
    pub fn new(evaluator: &'e mut Evaluator, world: World<'w>, memory: &'e Memory) -> Self {
        Self {
            evaluator,
            world,
            memory,
            pulls_left: MAX_PULLS,
            entered: FxHashSet::default(),
            uses: 0,
        }
    }

    pub fn run(mut self, node: NodeId, output: SlotId, scope: Scope, depth: Depth) -> Poll<Answer> {
        let pull = Pull { node, output, scope, depth };
        if let Some(answer) = self.cached(&pull, None) {
            return Poll::Ready(answer);
        }
        let mut frame = self.begin(pull);
        let mut consumers = Vec::new();
        loop {
            if let Some(pull) = frame.next_pull() {
                match self.cached(&pull, Some(frame.pull.node)) {
                    Some(answer) => frame.receive(answer),
                    None => consumers.push(std::mem::replace(&mut frame, self.begin(pull))),
                }
            } else if let Some(answer) = std::task::ready!(self.advance(&mut frame)) {
                let Some(consumer) = consumers.pop() else {
                    self.evaluator.nodes.get_mut(node).into_iter().for_each(Node::had_whole_budget);
                    return Poll::Ready(answer);
                };
                frame = consumer;
                frame.receive(answer);
            }
        }
    }

    fn cached(&mut self, pull: &Pull, reader: Option<NodeId>) -> Option<Answer> {
        let pass = self.evaluator.pass;
        let node = self.evaluator.nodes.get_mut(pull.node)?;
        node.readers.extend(reader);
        let answer = node.find(pull.output, &pull.scope, pull.depth, pass);
        if answer.is_none() {
            node.prepare_for(pull.output, pass);
        }
        answer
    }

    /// Decides what the node's result is made from. A missing or disabled child is made from nothing.
    fn begin(&mut self, pull: Pull) -> Frame<'w> {
        let mut frame = Frame::new(pull);
        let World { document, library } = self.world;
        let Some(place) = self.place(frame.pull.node) else {
            let root =
                self.evaluator.nodes.get(frame.pull.node).filter(|node| node.parent.is_none());
            if let Some(graph) = root.and_then(|root| document.symbol(root.owner)) {
                self.enter_graph(&mut frame, graph);
            }
            return frame;
        };
        let child = place.child;
        if child.disabled {
            return frame;
        }
        if let Some(clip) = child.clip.as_ref().filter(|_| !child.bypassed) {
            frame.reads |= Facets::TIME;
            if !clip.contains(frame.scope.time) {
                return frame;
            }
            frame.clip_progress = (frame.scope.time - clip.start) / (clip.end - clip.start);
            frame.scope.time = clip.source_time(frame.scope.time);
        }
        match (document.symbol(child.symbol), library.get(child.symbol)) {
            (Some(graph), _) if child.bypassed => self.bypass(&mut frame, place, &graph.signature),
            (Some(graph), _) if self.uses > MAX_USES => {
                frame.job = Job::Refuse(&graph.signature.name)
            }
            (Some(graph), _) => self.enter_graph(&mut frame, graph),
            (None, Some(definition)) if child.bypassed => {
                self.bypass(&mut frame, place, definition.signature())
            }
            (None, Some(definition)) => self.prepare(&mut frame, place, &**definition),
            (None, None) => self.stand_in(&mut frame, place),
        }
        frame
    }

    fn enter_graph(&mut self, frame: &mut Frame, graph: &'w Symbol) {
        if self.entered.insert(frame.pull.node) {
            self.uses += graph.children().len();
        }
        let output = frame.pull.output;
        let mut argument = self.output_argument(&mut reader(frame), graph, output);
        argument.items.truncate(1);
        frame.add_argument(argument, Some(frame.pull.depth));
    }

    fn bypass(&mut self, frame: &mut Frame, place: Place<'w>, signature: &tiller_graph::Signature) {
        let is_first_output =
            signature.outputs.first().is_some_and(|output| output.id == frame.pull.output);
        if let Some(input) = signature.inputs.first().filter(|_| is_first_output) {
            let mut argument = self.input_argument(&mut reader(frame), place, input);
            argument.items.truncate(1);
            frame.add_argument(argument, Some(frame.pull.depth));
        }
    }

    fn stand_in(&mut self, frame: &mut Frame, place: Place<'w>) {
        // Noted as a graph, because undoing the removal of one brings it back under the same id.
        self.evaluator.nodes.enter(frame.pull.node, place.child.symbol);
        let World { document, library } = self.world;
        if let Some(input) = document.passed_input(library, place.graph, place.child.id) {
            let mut argument = self.wired_argument(&mut reader(frame), place, input);
            argument.items.truncate(1);
            frame.add_argument(argument, Some(frame.pull.depth));
        }
    }

    fn prepare(&mut self, frame: &mut Frame<'w>, place: Place<'w>, definition: &'w dyn Definition) {
        let inputs = &definition.signature().inputs;
        frame.is_stateful = is_stateful(definition, place.graph, place.child);
        if frame.pull.depth == Depth::State && frame.is_stateful {
            frame.pull.depth = Depth::Result;
        }
        // An operator with lazy inputs has to run to say what it pulls, and under which context.
        let runs = frame.pull.depth == Depth::Result
            || (0..inputs.len()).any(|index| definition.is_lazy(index));
        frame.job = if runs { Job::Run(definition) } else { Job::Skip };
        frame.arguments.reserve_exact(inputs.len());
        for (index, input) in inputs.iter().enumerate() {
            let argument = self.input_argument(&mut reader(frame), place, input);
            let depth = if runs { Depth::Result } else { Depth::State };
            frame.add_argument(argument, (!definition.is_lazy(index)).then_some(depth));
        }
    }

    /// Does the frame's job. `None` if that raised more requests.
    fn advance(&mut self, frame: &mut Frame) -> Poll<Option<Answer>> {
        let wanted = frame.pull.output;
        let Job::Run(definition) = frame.job else {
            let forwarded = frame.arguments.first().filter(|_| matches!(frame.job, Job::Forward));
            let data = forwarded.map_or(Data::None, |argument| argument.first().clone());
            let mut effects =
                Effects { left: std::mem::take(&mut frame.left), ..Effects::default() };
            if let Job::Refuse(name) = frame.job {
                let message = format!("nested graphs unfold to more than {MAX_USES} operators");
                effects.status =
                    Some(Status::new(Severity::Error, StatusCode::InvalidInput, message));
                if let Some(node) = self.evaluator.nodes.get_mut(frame.pull.node) {
                    node.log_once(effects.status.as_ref(), name);
                }
            }
            return Poll::Ready(Some(self.finish(
                frame,
                SmallVec::from([(wanted, data)]),
                effects,
            )));
        };

        let (result, mut effects) = self.run_operator(frame, definition);
        frame.reads |= effects.reads;
        if effects.is_loading {
            return Poll::Pending;
        }
        if !effects.wanted.is_empty() {
            self.pulls_left -= effects.wanted.len();
            frame.add_wanted(effects.wanted);
            if frame.pull.depth == Depth::State {
                (frame.job, frame.left) = (Job::Skip, effects.left);
            }
            return Poll::Ready(None);
        }

        let data = result.unwrap_or_else(|halt| {
            if let Halt::Failed(status) = halt {
                if status.lacks_memory {
                    self.evaluator.pressure.note_failure(frame.pull.node);
                }
                effects.status = Some(status);
            }
            OutputData::new()
        });
        let slots = definition.signature().outputs.iter().map(|output| output.id);
        let mut outputs: SmallVec<_, _> =
            slots.zip(data.into_iter().chain(std::iter::repeat(Data::None))).collect();
        outputs.retain(|(slot, _)| !effects.skipped_outputs.contains(slot));
        if outputs.iter().all(|(slot, _)| *slot != wanted) {
            outputs.push((wanted, Data::None));
        }
        if let Some(node) = self.evaluator.nodes.count_update(frame.pull.node) {
            node.log_once(effects.status.as_ref(), &definition.signature().name);
        }
        Poll::Ready(Some(self.finish(frame, outputs, effects)))
    }

    fn run_operator(
        &mut self,
        frame: &Frame,
        definition: &dyn Definition,
    ) -> (Result<OutputData>, Effects) {
        let Evaluator { nodes, assets, gpu, pass, is_profiling, .. } = &mut *self.evaluator;
        let Some(node) = nodes.get_mut(frame.pull.node) else {
            return (Err(Halt::Empty), Effects::default());
        };
        if std::mem::replace(&mut node.ran_in_pass, *pass) != *pass {
            node.loads.clear();
            node.duration = Default::default();
        }
        let mut cx = Cx {
            id: frame.pull.node,
            node,
            outputs: &definition.signature().outputs,
            scope: &frame.scope,
            clip_progress: frame.clip_progress,
            is_stateful: frame.is_stateful,
            memory: self.memory,
            bpm: self.world.document.bpm(),
            gpu,
            assets,
            answers: &frame.answers,
            pulls_left: self.pulls_left,
            effects: Effects::default(),
        };
        let inputs =
            Inputs { definitions: &definition.signature().inputs, arguments: &frame.arguments };
        let started = Instant::now();
        let result = catch_unwind(AssertUnwindSafe(|| definition.eval(&inputs, &mut cx)))
            .unwrap_or_else(|panic| {
                let reason = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                Err(Halt::error(
                    StatusCode::Internal,
                    format!("internal fault: {}", reason.unwrap_or("unknown")),
                ))
            });
        if *is_profiling && let Some(gpu) = gpu.ready() {
            // A device that fails here fails the next operator too, which reports it.
            _ = gpu.wait();
        }
        cx.node.duration += started.elapsed();
        (result, cx.effects)
    }

    fn finish(
        &mut self,
        frame: &mut Frame,
        outputs: SmallVec<(SlotId, Data), 1>,
        effects: Effects,
    ) -> Answer {
        let writes = Writes::join(std::mem::take(&mut frame.upstream_writes), effects.kept);
        let cached = Cached {
            scope: frame.pull.scope.clone(),
            depth: frame.pull.depth,
            outputs,
            trace: Trace { reads: frame.reads, writes, left: effects.left },
            status: effects.status,
            used_in_pass: self.evaluator.pass,
        };
        let answer = cached.answer(frame.pull.output).unwrap_or_default();
        if let Some(node) = self.evaluator.nodes.get_mut(frame.pull.node) {
            node.store(cached);
        }
        answer
    }
}

fn reader<'f>(frame: &'f mut Frame) -> Reader<'f> {
    Reader { id: frame.pull.node, time: frame.scope.time, reads: &mut frame.reads }
}
