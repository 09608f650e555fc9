//! What clients are doing, for the person who watches.

use std::collections::VecDeque;
use std::time::Instant;

use tiller_graph::{ChildId, Edit, SymbolId, Wire};
use tiller_protocol::{AgentState, ErrorCode};

const KEPT_CALLS: usize = 12;
const KEPT_CHANGES: usize = 256;

/// The agent's light, with the latest calls and edits of clients.
#[derive(Debug, Default)]
pub struct Activity {
    /// What the agent last said, unless a later request made it busy.
    pub state: AgentState,
    /// The words that came with the state.
    pub note: String,
    /// Whether a request has made it busy since it said that it was ready, so that the note is about earlier work.
    pub has_resumed: bool,
    /// Oldest first.
    pub calls: VecDeque<Call>,
    /// Oldest first.
    pub changes: VecDeque<ChangedOperator>,
}

/// A request that a client made.
#[derive(Clone, Debug)]
pub struct Call {
    /// The method's name.
    pub method: &'static str,
    /// Why it failed, if it did.
    pub error: Option<ErrorCode>,
    /// When it was answered.
    pub at: Instant,
}

/// An operator that a client edited.
#[derive(Clone, Copy, Debug)]
pub struct ChangedOperator {
    /// The graph that it is in.
    pub symbol: SymbolId,
    /// The operator.
    pub child: ChildId,
    /// When it was edited.
    pub at: Instant,
}

impl Activity {
    pub(crate) fn note_call(&mut self, method: &'static str, error: Option<ErrorCode>) {
        push_within(&mut self.calls, KEPT_CALLS, Call { method, error, at: Instant::now() });
    }

    pub(crate) fn note_edits(&mut self, edits: &[Edit]) {
        let at = Instant::now();
        for edit in edits {
            let (symbol, child) = match edit {
                Edit::AddChild(symbol, child) => (*symbol, child.id),
                Edit::Change(symbol, child, _) => (*symbol, *child),
                Edit::Connect(symbol, Wire { target, .. }, _)
                | Edit::Disconnect(symbol, target, _) => (*symbol, target.child),
                _ => continue,
            };
            push_within(&mut self.changes, KEPT_CHANGES, ChangedOperator { symbol, child, at });
        }
    }
}

fn push_within<T>(queue: &mut VecDeque<T>, limit: usize, item: T) {
    if queue.len() == limit {
        queue.pop_front();
    }
    queue.push_back(item);
}
