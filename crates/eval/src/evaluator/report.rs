//! What evaluation has to say about each operator: statuses, counts, times and memory.

use std::time::Duration;

use tiller_graph::{ChildId, SymbolId};

use super::{Evaluator, Node, NodeId};
use crate::{Data, Severity, Status};

/// One use of an operator that evaluation has reached.
pub struct InstanceReport<'a> {
    evaluator: &'a Evaluator,
    node: &'a Node,
}

impl<'a> InstanceReport<'a> {
    /// The graph that it is a child of.
    pub fn owner(&self) -> SymbolId {
        self.node.owner
    }

    pub fn child(&self) -> ChildId {
        self.node.child
    }

    /// Child ids from the root down to it.
    pub fn path(&self) -> Vec<ChildId> {
        let upwards =
            std::iter::successors(Some(self.node), |node| self.evaluator.nodes.get(node.parent?));
        let mut path: Vec<_> =
            upwards.filter(|node| node.parent.is_some()).map(|node| node.child).collect();
        path.reverse();
        path
    }

    /// How often it ran since [`Evaluator::reset_counts`].
    pub fn updates(&self) -> u64 {
        self.node.updates
    }

    /// The time it took in the last evaluation that ran it, without its inputs'.
    pub fn duration(&self) -> Duration {
        self.node.duration
    }

    /// The GPU memory that its cached results keep alive. An operator that passes a texture on counts it too.
    pub fn gpu_bytes(&self) -> u64 {
        self.results().map(Data::gpu_bytes).sum()
    }

    /// Its cached outputs, the latest context's first. There are none while it is dirty.
    pub fn results(&self) -> impl Iterator<Item = &'a Data> + use<'a> {
        self.node.results.iter().rev().flat_map(|cached| &cached.outputs).map(|(_, data)| data)
    }

    /// The bars that its cached outputs were asked for at, the latest first.
    pub fn times(&self) -> impl Iterator<Item = f64> + use<'a> {
        self.node.results.iter().rev().map(|cached| cached.scope.time)
    }

    /// `None` when all is well, and while it is dirty.
    pub fn status(&self) -> Option<&'a Status> {
        self.node.status()
    }
}

impl Evaluator {
    /// Every use of an operator that evaluation has reached, in no order.
    pub fn instances(&self) -> impl Iterator<Item = InstanceReport<'_>> {
        let children = self.nodes.iter().filter(|(_, node)| node.parent.is_some());
        children.map(|(_, node)| InstanceReport { evaluator: self, node })
    }

    /// The uses of one child.
    pub fn instances_of(
        &self,
        symbol: SymbolId,
        child: ChildId,
    ) -> impl Iterator<Item = InstanceReport<'_>> {
        self.nodes.of_child(symbol, child).map(|(_, node)| InstanceReport { evaluator: self, node })
    }

    /// The use of `child` in the graph that `path` leads to from `root`.
    pub fn instance(
        &self,
        root: SymbolId,
        path: &[ChildId],
        child: ChildId,
    ) -> Option<InstanceReport<'_>> {
        let graph = path.iter().copied().fold(NodeId::root(root), NodeId::child);
        Some(InstanceReport { evaluator: self, node: self.nodes.get(graph.child(child))? })
    }

    /// The gravest status among the uses of one child.
    pub fn status(&self, symbol: SymbolId, child: ChildId) -> Option<&Status> {
        self.instances_of(symbol, child)
            .filter_map(|instance| instance.status())
            .max_by_key(|status| status.severity)
    }

    /// Starts every count of updates again.
    pub fn reset_counts(&mut self) {
        self.nodes.reset_counts();
    }
}

impl Node {
    /// Logs a status unless it is the one that was logged last, so that a fault in every frame is one line.
    pub(super) fn log_once(&mut self, status: Option<&Status>, operator: &str) {
        let earlier =
            std::mem::replace(&mut self.logged, status.map(|status| status.message.clone()));
        let Some(status) = status.filter(|_| earlier != self.logged) else { return };
        let (source, command, origin_command) =
            (tracing::field::display(self.child), self.cause, status.origin_command);
        match status.severity {
            Severity::Notice => {
                tracing::info!(source, command, origin_command, "{operator}: {}", status.message)
            }
            Severity::Warning => {
                tracing::warn!(source, command, origin_command, "{operator}: {}", status.message)
            }
            Severity::Error => {
                tracing::error!(source, command, origin_command, "{operator}: {}", status.message)
            }
        }
    }
}
