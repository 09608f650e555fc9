//! One operator part-way through evaluation: an entry on the evaluator's own stack.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;
use tiller_graph::SlotId;

use super::{Answer, NodeId};
use crate::context::Wanted;
use crate::operator::{Argument, Item};
use crate::scope::{Facets, Scope};
use crate::simulation::Writes;
use crate::{Change, Data, Definition};

/// How much of an operator is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// Only the state that it and those upstream would keep. Simulating a frame then draws no picture that no state needs.
    State,
    Result,
}

/// An output to evaluate.
pub(super) struct Pull {
    pub node: NodeId,
    pub output: SlotId,
    pub scope: Scope,
    pub depth: Depth,
}

enum Destination {
    Argument { input: usize, item: usize },
    Answer(usize),
}

struct Request {
    node: NodeId,
    output: SlotId,
    changes: SmallVec<Change, 1>,
    depth: Depth,
    destination: Destination,
}

/// What happens once a frame's requests are answered.
#[derive(Clone, Copy)]
pub(super) enum Job<'w> {
    /// The result is the first argument, if there is one: a graph's output, or a bypass.
    Forward,
    /// There is no result; the requests were for their state.
    Skip,
    Run(&'w dyn Definition),
    /// There is no result, because entering this graph would pass the limit on uses.
    Refuse(&'w str),
}

pub(super) struct Frame<'w> {
    pub pull: Pull,
    /// The context inside the operator's time clip, if it has one.
    pub scope: Scope,
    pub clip_progress: f64,
    pub is_stateful: bool,
    pub job: Job<'w>,
    pub arguments: Vec<Argument>,
    /// The answers to the operator's own pulls.
    pub answers: Vec<Data>,
    pub reads: Facets,
    pub upstream_writes: Vec<Arc<Writes>>,
    /// What it leaves for its consumer's later inputs, if it does not run to its end.
    pub left: Vec<Change>,
    /// `scope` with what earlier inputs left for later ones.
    inherited: Option<Scope>,
    requests: VecDeque<Request>,
}

impl<'w> Frame<'w> {
    pub fn new(pull: Pull) -> Self {
        Self {
            scope: pull.scope.clone(),
            pull,
            clip_progress: 0.0,
            is_stateful: false,
            job: Job::Forward,
            arguments: Vec::new(),
            answers: Vec::new(),
            reads: Facets::NONE,
            upstream_writes: Vec::new(),
            left: Vec::new(),
            inherited: None,
            requests: VecDeque::new(),
        }
    }

    /// Adds the next argument, and requests its wires to `depth`, or not at all.
    pub fn add_argument(&mut self, argument: Argument, depth: Option<Depth>) {
        let input = self.arguments.len();
        for (item, source) in argument.items.iter().enumerate() {
            if let (&Item::Output(node, output), Some(depth)) = (source, depth) {
                let destination = Destination::Argument { input, item };
                self.requests.push_back(Request {
                    node,
                    output,
                    changes: SmallVec::new(),
                    depth,
                    destination,
                });
            }
        }
        self.arguments.push(argument);
    }

    /// Requests what the operator pulled.
    pub fn add_wanted(&mut self, wanted: Vec<Wanted>) {
        for (item, changes) in wanted {
            let destination = Destination::Answer(self.answers.len());
            self.answers.push(match item {
                Item::Ready(data) => data,
                Item::Output(node, output) => {
                    self.requests.push_back(Request {
                        node,
                        output,
                        changes,
                        depth: self.pull.depth,
                        destination,
                    });
                    Data::None
                }
            });
        }
    }

    /// The next thing to evaluate, whose answer goes to [`receive`](Self::receive).
    pub fn next_pull(&self) -> Option<Pull> {
        let Request { node, output, ref changes, depth, .. } = *self.requests.front()?;
        Some(Pull { node, output, scope: self.scope_for_inputs().changed(changes), depth })
    }

    pub fn receive(&mut self, Answer { data, trace }: Answer) {
        let Some(request) = self.requests.pop_front() else { return };
        self.reads |= trace.reads.without(Facets::replaced_by(&request.changes));
        self.upstream_writes.extend(trace.writes);
        if matches!(self.job, Job::Forward) {
            self.left = trace.left;
        } else if !trace.left.is_empty() {
            self.inherited = Some(self.scope_for_inputs().changed(&trace.left));
        }
        match request.destination {
            Destination::Argument { input, item } => {
                self.arguments[input].items[item] = Item::Ready(data)
            }
            Destination::Answer(index) => self.answers[index] = data,
        }
    }

    fn scope_for_inputs(&self) -> &Scope {
        self.inherited.as_ref().unwrap_or(&self.scope)
    }
}
